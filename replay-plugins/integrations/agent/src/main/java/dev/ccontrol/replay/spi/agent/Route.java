package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.spi.agent.StartOwner.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;

/** Where the calling thread's starts of programs go. */
sealed interface Route {
  /**
   * To these tapes, of which the first that names a program takes it. With none, all run for real.
   */
  record Taped(List<TapedPrograms> programs) implements Route {}

  /** Nowhere, if they are among these programs, since nobody can tell whose tapes are meant. */
  record Refused(Set<String> programs, String reason) implements Route {}

  Route LIVE = new Taped(List.of());

  static Route ofThisThread() {
    StartOwner owner = ThreadOwners.current();
    boolean bound = ThreadOwners.isBound();
    while (owner != null
        && !owner.isOpen()
        && (bound || owner.inherits())
        && owner.parent() != null) {
      owner = owner.parent();
    }
    if (owner == null) {
      return ofSharedThread();
    }
    if (!owner.isOpen()) {
      return owner.role() == Role.SET_UP || owner.programs().isEmpty()
          ? ofSharedThread()
          : ofLeftoverThread(owner);
    }
    return bound ? new Taped(owner.programs()) : ofThreadStartedBy(owner);
  }

  private static Route ofThreadStartedBy(StartOwner owner) {
    List<StartOwner> inside =
        StartOwner.running().stream().filter(each -> each.isWithin(owner)).toList();
    if (owner.role() == Role.SET_UP && !inside.contains(owner)) {
      return ofSharedThread();
    }
    return new Taped((inside.size() == 1 ? inside.get(0) : owner).programs());
  }

  private static Route ofSharedThread() {
    List<StartOwner> running = StartOwner.running();
    if (running.isEmpty() || (running.get(0).role() != Role.JVM && runsAnotherTest())) {
      return LIVE;
    }
    List<TapedPrograms> programs = running.get(0).programs();
    if (running.stream().allMatch(owner -> owner.programs().equals(programs))) {
      return new Taped(programs);
    }
    List<String> names = running.stream().map(StartOwner::toString).sorted().toList();
    return new Refused(
        namesOf(running),
        "the thread %s is shared, and it could be working for any of these %d, which run at once: %s%s. Start it on a thread or an executor that the test makes, or run the test alone (in JUnit, @Isolated)."
            .formatted(
                Thread.currentThread().getName(),
                names.size(),
                String.join(", ", names.subList(0, Math.min(names.size(), 3))),
                names.size() > 3 ? " and others" : ""));
  }

  /**
   * When an interception has been closed its programs run for real, but those of a test never do.
   */
  private static Route ofLeftoverThread(StartOwner ended) {
    var owners = new ArrayList<>(StartOwner.running());
    if (ended.role() == Role.TEST) {
      owners.add(ended);
    }
    return new Refused(
        namesOf(owners),
        "the thread %s was started by %s, which has ended. Wait for the thread there or, if several tests share it, start it before them (in JUnit, in @BeforeAll)."
            .formatted(Thread.currentThread().getName(), ended));
  }

  private static Set<String> namesOf(List<StartOwner> owners) {
    var names = new HashSet<String>();
    owners.forEach(owner -> owner.programs().forEach(programs -> names.addAll(programs.names())));
    return names;
  }

  /** Recognizes a JUnit test that runs in parallel and of which no listener has told us. */
  private static boolean runsAnotherTest() {
    return Thread.currentThread() instanceof ForkJoinWorkerThread
        && StackWalker.getInstance()
            .walk(
                frames ->
                    frames.anyMatch(
                        frame ->
                            frame
                                .getClassName()
                                .equals(
                                    "org.junit.platform.engine.support.hierarchical.NodeTestTask")));
  }
}
