package dev.ccontrol.replay.bench;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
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
 * A line to the real sqlite3 on a PTY and its answer, while a tape is recorded: 2,000 queries,
 * without the start and the save. The peers record nothing, and pexpect's pause of 50 ms before
 * each send is turned off. All three check every answer.
 */
@State(Scope.Thread)
@Fork(
    value = 1,
    jvmArgsAppend = {Jmh.HEAP, Jmh.TOUCHED})
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 20)
@Measurement(iterations = 9)
@SuppressWarnings("NullAway.Init")
public class LiveRoundTrip {
  private static final int QUESTIONS = 2_000;

  @Param("")
  String path;

  private Replay replay;
  private Session sqlite;

  static void measure(Workspace work, ResultTable table) throws Exception {
    double ours = Jmh.median(LiveRoundTrip.class, "ask", work.resolve("live"));
    String count = Integer.toString(QUESTIONS);
    Command tcl = work.command("expect", work.resource("round-trip.exp"), count);
    Command python = work.command("/usr/bin/python3", work.resource("round-trip.py"), count);
    double[] peers =
        Rounds.medians(
            9,
            List.of(
                work.command("expect", "-v").works() ? () -> tcl.run().number() : Rounds.missing(),
                work.command("/usr/bin/python3", "-c", "import pexpect").works()
                    ? () -> python.run().number()
                    : Rounds.missing()));
    String name = "Send and expect with sqlite3, recording";
    table.beside(name, ours, "Tcl expect", peers[0], " µs", ResultTable.Goal.atMost(1));
    table.beside("The same", ours, "pexpect", peers[1], " µs", ResultTable.Goal.NONE);
  }

  /** Starts a session that has no tape yet. */
  @Setup(Level.Iteration)
  public void start() throws IOException {
    Workspace.delete(Path.of(path));
    replay = Workspace.replay().tapes(Path.of(path)).record(RecordMode.NEW).build();
    sqlite = replay.spawn(Workspace.launch("sqlite3"));
    sqlite.expect(SqliteTapes.PROMPT);
  }

  /** Asks every question. */
  @Benchmark
  @OperationsPerInvocation(QUESTIONS)
  public void ask() {
    for (int i = 0; i < QUESTIONS; i++) {
      SqliteTapes.ask(sqlite, i);
    }
  }

  /** Checks that a tape was saved. */
  @TearDown(Level.Iteration)
  public void finish() {
    replay.close();
    Check.equal(1, replay.summary().written().size());
  }
}
