package dev.ccontrol.replay.bench;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.mode.RecordMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Unmodified code that starts {@code /bin/true}, reads its output and waits for it, among 101
 * scopes. Replayed, it is a scope of 20 starts with its opening and closing, divided by 20. The
 * real start is in a JVM that is not instrumented.
 */
@State(Scope.Thread)
@Fork(
    value = 1,
    jvmArgsAppend = {Jmh.HEAP, Jmh.TOUCHED})
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class InterceptedStarts {
  private static final int CALLS = 20;
  private static final int TESTS = 100;

  @Param("")
  String path;

  private Replay replay;
  private int tests;

  static void measure(Workspace work, ResultTable table) throws Exception {
    Path tapes = work.resolve("intercepted");
    try (Replay recording = Workspace.replay().tapes(tapes).record(RecordMode.NEW).build()) {
      runTest(recording, "many", CALLS);
      for (int i = 0; i < TESTS; i++) {
        runTest(recording, "test" + i, 1);
      }
    }
    table.beside(
        "An intercepted start, replayed",
        Jmh.median(InterceptedStarts.class, "replayed", tapes),
        "real",
        Jmh.median(InterceptedStarts.class, "real", tapes),
        " µs",
        new ResultTable.Goal("at most 0.2x", 0, 0.2));
    table.atMost(
        "A test's scope with one start",
        Jmh.median(InterceptedStarts.class, "wholeTest", tapes),
        1000,
        " µs");
  }

  private static void runTest(Replay runtime, String name, int calls)
      throws IOException, InterruptedException {
    try (Replay scope = runtime.openScope(name);
        var taped = scope.intercept("true")) {
      for (int i = 0; i < calls; i++) {
        startTrue();
      }
      Check.that(scope.calls().size() == calls, "a start was not intercepted");
    }
  }

  private static void startTrue() throws IOException, InterruptedException {
    Process process = new ProcessBuilder("/bin/true").start();
    Check.that(process.getInputStream().read() == -1 && process.waitFor() == 0, "true failed");
  }

  /** Opens the tapes. */
  @Setup
  public void open() {
    replay = Workspace.replay().tapes(Path.of(path)).record(RecordMode.DISABLED).build();
  }

  /** Replays a scope of many starts. */
  @Benchmark
  @OperationsPerInvocation(CALLS)
  public void replayed() throws IOException, InterruptedException {
    runTest(replay, "many", CALLS);
  }

  /** Starts the program in a JVM that has not been instrumented. */
  @Benchmark
  public void real() throws IOException, InterruptedException {
    startTrue();
  }

  /** Replays the next of many scopes that have one start each. */
  @Benchmark
  public void wholeTest() throws IOException, InterruptedException {
    runTest(replay, "test" + tests++ % TESTS, 1);
  }

  /** Closes the tapes. */
  @TearDown
  public void close() {
    replay.close();
  }
}
