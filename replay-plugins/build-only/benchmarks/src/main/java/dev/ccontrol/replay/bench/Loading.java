package dev.ccontrol.replay.bench;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * From a built {@link Replay} that has read no tape to the first answer of a tape of 1,000
 * exchanges. The cold figure is the first time in each of five JVMs with default options.
 */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class Loading {
  @Param("")
  String path;

  private Replay replay;

  static void measure(Workspace work, ResultTable table) throws Exception {
    Path tapes = SqliteTapes.conversation(work, 1_000);
    table.atMost("Load 1,000 exchanges", Jmh.median(Loading.class, "warm", tapes), 20, " ms");
    table.atMost("The same in a new JVM", Jmh.median(Loading.class, "cold", tapes), 200, " ms");
  }

  /** Builds a replay, which reads tapes only when a program is launched. */
  @Setup(Level.Invocation)
  public void build() {
    replay = Workspace.replay().tapes(Path.of(path)).record(RecordMode.DISABLED).build();
  }

  /** Loads in a JVM that has done so many times. */
  @Benchmark
  @Fork(
      value = 1,
      jvmArgsAppend = {Jmh.HEAP, Jmh.TOUCHED})
  @BenchmarkMode(Mode.AverageTime)
  @Warmup(iterations = 5, time = 1)
  @Measurement(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
  public void warm() {
    load();
  }

  /** Loads once in each JVM. */
  @Benchmark
  @Fork(5)
  @BenchmarkMode(Mode.SingleShotTime)
  @Warmup(iterations = 0)
  @Measurement(iterations = 1)
  public void cold() {
    load();
  }

  private void load() {
    Session sqlite = replay.spawn("sqlite3");
    sqlite.expect(SqliteTapes.PROMPT);
    SqliteTapes.ask(sqlite, 0);
  }

  /** Ends the session. */
  @TearDown(Level.Invocation)
  public void close() {
    replay.close();
  }
}
