package dev.ccontrol.replay.bench;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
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
 * A line to a tape and its answer: a session of 1,000 queries with its start and close, divided by
 * 1,000. Every answer is checked.
 */
@State(Scope.Thread)
@Fork(
    value = 1,
    jvmArgsAppend = {Jmh.HEAP, Jmh.TOUCHED})
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 5, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class ReplayedRoundTrip {
  private static final int QUESTIONS = 1_000;

  @Param("")
  String path;

  private Replay replay;

  static void measure(Workspace work, ResultTable table) throws Exception {
    Path tapes = SqliteTapes.conversation(work, QUESTIONS);
    table.atMost(
        "Replayed send and expect", Jmh.median(ReplayedRoundTrip.class, "ask", tapes), 5, " µs");
  }

  /** Opens the tapes. */
  @Setup
  public void open() {
    replay = Workspace.replay().tapes(Path.of(path)).record(RecordMode.DISABLED).build();
  }

  /** Plays a whole session. */
  @Benchmark
  @OperationsPerInvocation(QUESTIONS)
  public void ask() {
    try (Session sqlite = replay.spawn("sqlite3")) {
      sqlite.expect(SqliteTapes.PROMPT);
      for (int i = 0; i < QUESTIONS; i++) {
        SqliteTapes.ask(sqlite, i);
      }
    }
  }

  /** Closes the tapes. */
  @TearDown
  public void close() {
    replay.close();
  }
}
