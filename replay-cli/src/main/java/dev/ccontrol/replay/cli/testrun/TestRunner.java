package dev.ccontrol.replay.cli.testrun;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.ErrorMessages;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.Scenario;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Runs tests, each with a {@link Replay} of its own. Thread-safe. */
final class TestRunner {
  /** What the command line says about each test. */
  interface SetUp {
    Replay replayFor(TestFile test);

    /** Returns the policy that a scenario with this one runs under. */
    Policy policy(Replay replay, Policy own);

    boolean savesOnFailure();
  }

  private final SetUp setUp;
  private final Path scratch;
  private final SnapshotWatch watch;
  private final Set<Replay> running = new HashSet<>();

  /**
   * Held by a test that uses tapes in a shared folder. A recording would take the files that
   * another test writes for its own, and a replay writes files too.
   */
  private final Lock sharedFolder = new ReentrantLock(true);

  /** Two names may compete for one folder of tapes, which is settled when a scope is saved. */
  private final Object saving = new Object();

  private boolean cancelled;

  /** The evidence of failures goes into {@code scratch}, where no program can reach it. */
  TestRunner(SetUp setUp, Path scratch, SnapshotWatch watch) {
    this.watch = watch;
    this.setUp = setUp;
    this.scratch = scratch;
  }

  /** Runs a test. Whatever goes wrong is in the outcome. */
  TestOutcome run(TestFile test) {
    long start = System.nanoTime();
    Path artifacts = scratch.resolve(UUID.randomUUID().toString());
    Replay replay = null;
    RunError error;
    boolean shares = false;
    try {
      replay = open(test);
      Scenario scenario = load(replay, test);
      shares = sharesFolder(scenario);
      boolean takesTurns = shares && replay.usesTapes();
      if (takesTurns) {
        sharedFolder.lock();
        start = System.nanoTime();
      }
      try {
        error =
            replay
                .runScenario(scenario, RunOptions.DEFAULT.withFailureArtifacts(artifacts))
                .error();
      } finally {
        if (takesTurns) {
          sharedFolder.unlock();
        }
      }
    } catch (RuntimeException e) {
      error = RunError.of(ErrorMessages.explain(e));
    }
    boolean hasArtifacts = ResultFolders.holdsArtifacts(artifacts);
    if (replay != null) {
      error = close(replay, error);
      error = error == null ? null : masked(error, replay, hasArtifacts ? artifacts : null);
    }
    List<Path> written = replay == null ? List.of() : replay.snapshots().written();
    watch.accept(written);
    return new TestOutcome(
        test,
        Duration.ofNanos(System.nanoTime() - start),
        error,
        hasArtifacts ? artifacts : null,
        shares,
        written);
  }

  private Replay open(TestFile test) {
    Replay replay = setUp.replayFor(test);
    synchronized (this) {
      running.add(replay);
      if (cancelled) {
        replay.close(); // It then refuses to start a program.
      }
    }
    return replay;
  }

  /** A test that ran earlier may have been able to write the file, and so to choose its policy. */
  private Scenario load(Replay replay, TestFile test) {
    Scenario scenario = replay.loadScenario(test.file());
    if (!scenario.equals(test.scenario())) {
      throw new ReplayException(
          ErrorCode.E_IO, test.name() + " or its policy has changed since the tests began");
    }
    return scenario.withRun(
        scenario.run().withPolicy(setUp.policy(replay, scenario.run().policy())));
  }

  private static boolean sharesFolder(Scenario scenario) {
    Policy policy = scenario.run().policy();
    return scenario.files() == null
        && (policy.automatic() || !policy.sandboxed() || !policy.fs().allowedWrite().isEmpty());
  }

  /** Saves the tapes of a test that has passed, and returns the test's error or that of saving. */
  private @Nullable RunError close(Replay replay, @Nullable RunError error) {
    try {
      if (error != null && !setUp.savesOnFailure()) {
        replay.discard();
      }
      synchronized (saving) {
        replay.close();
      }
      return error;
    } catch (RuntimeException e) {
      return error != null ? error : RunError.of(ErrorMessages.explain(e));
    } finally {
      synchronized (this) {
        running.remove(replay);
      }
    }
  }

  /** The artifacts were masked at the end of the run, when all of its secrets were known. */
  private static RunError masked(RunError error, Replay replay, @Nullable Path artifacts) {
    RunError stored =
        artifacts == null ? null : Adapters.artifacts().read(artifacts).result().error();
    return stored != null
        ? stored
        : new RunError(error.code(), replay.mask(error.message()), Map.of());
  }

  /** Ends the programs that are running, saves none of their tapes, and starts no more. */
  void cancel() {
    List<Replay> open;
    synchronized (this) {
      cancelled = true;
      open = List.copyOf(running);
    }
    open.forEach(Replay::discard);
    // Each program gets some time to end, and the times must not add up.
    open.stream()
        .map(replay -> CompletableFuture.runAsync(replay::close, task -> new Thread(task).start()))
        .toList()
        .forEach(closing -> closing.exceptionally(failure -> null).join());
  }

  synchronized boolean isCancelled() {
    return cancelled;
  }
}
