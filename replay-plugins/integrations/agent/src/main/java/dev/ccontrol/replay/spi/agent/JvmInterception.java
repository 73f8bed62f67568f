package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.agent.JdkHooks.Hook;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Intercepts programs on every thread until the JVM ends, for the Java agent. */
public final class JvmInterception {
  /** A chain of causes can be a loop. */
  private static final int MOST_CAUSES = 100;

  private final Replay replay;
  private final TapedPrograms programs;
  private final Consumer<String> report;
  private volatile @Nullable ReplayException failure;

  /** The messages of the uncaught exceptions that the JVM has printed, and of their causes. */
  private final Set<String> printed = ConcurrentHashMap.newKeySet();

  private JvmInterception(Replay replay, List<String> names, Consumer<String> report) {
    this.replay = replay;
    this.programs = new TapedPrograms(names, List.of(), () -> replay);
    this.report = report;
  }

  /** Takes what the JVM gave the agent, so that none has to be attached. */
  public static void use(Instrumentation jvm) {
    JdkHooks.use(jvm);
  }

  /**
   * Begins to intercept, and has the replay closed after the application's shutdown hooks. Call it
   * on the main thread, whose end by an exception counts as a failed run, as does an exit with
   * another status than 0. After a miss, the JVM exits with that one's status.
   *
   * @param report given what to print at the exit, after a miss or a save that failed
   */
  public static void begin(Replay replay, List<String> names, Consumer<String> report) {
    new JvmInterception(replay, names, report).install();
  }

  private void install() {
    Thread main = Thread.currentThread();
    JdkHooks.install(
        List.of(
            new Hook("java.lang.Shutdown", "exit", "(I)V", status -> failIf(!status.equals(0))),
            new Hook(
                "java.lang.Thread",
                "dispatchUncaughtException",
                "(Ljava/lang/Throwable;)V",
                thread -> {
                  noteWhatIsPrinted((Thread) thread);
                  return failIf(thread.equals(main));
                }),
            // The JVM runs these two in turn, once all shutdown hooks have ended.
            new Hook("java.io.DeleteOnExitHook", "runHooks", "()V", none -> save()),
            new Hook("jdk.internal.misc.VM", "shutdown", "()V", none -> exitIfFailed())));
    // The owner is never closed, so that a start during the shutdown fails and does not run live.
    StartOwner.open("the Java agent", null).tape(programs, StartOwner.Role.JVM);
  }

  /** An application's own handler may print nothing, so only the JVM's counts. */
  private void noteWhatIsPrinted(Thread dying) {
    Thread.UncaughtExceptionHandler handler = dying.getUncaughtExceptionHandler();
    if (handler.getClass() == ThreadGroup.class
        && Thread.getDefaultUncaughtExceptionHandler() == null) {
      dying.setUncaughtExceptionHandler(
          (thread, thrown) -> {
            handler.uncaughtException(thread, thrown);
            Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .filter(ReplayException.class::isInstance)
                .forEach(cause -> printed.add(String.valueOf(cause.getMessage())));
          });
    }
  }

  /** The application may have caught the failure, so it is shown unless the JVM has printed it. */
  private String describe(ReplayException cause) {
    String message = String.valueOf(cause.getMessage());
    return "ccontrol: the run has failed, and no tape was changed."
        + (printed.contains(message) ? "" : "\n" + message);
  }

  private @Nullable Object failIf(boolean failed) {
    if (failed) {
      replay.markFailed();
    }
    return null;
  }

  private @Nullable Object save() {
    try (replay) {
      programs.close();
    } catch (ReplayException e) {
      failure = e;
    }
    replay.failures().stream().findFirst().ifPresent(miss -> failure = miss);
    Optional.ofNullable(failure).map(this::describe).ifPresent(report);
    return null;
  }

  private @Nullable Object exitIfFailed() {
    Optional.ofNullable(failure).ifPresent(cause -> Runtime.getRuntime().halt(cause.exitCode()));
    return null;
  }
}
