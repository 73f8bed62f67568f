package dev.ccontrol.replay.bench;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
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
 * A whole session among 10,000 indexed tapes that branch at their one input, with a recorded and
 * with a mistyped input; and a mistyped argument among 10,000 launches. A miss must name and quote
 * the right tape. The table shows the slower kind of miss.
 */
@State(Scope.Thread)
@Fork(
    value = 1,
    jvmArgsAppend = {Jmh.HEAP, Jmh.TOUCHED})
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class Matching {
  private static final int TAPES = 10_000;

  @Param("")
  String path;

  private Replay replay;
  private int number;

  static void measure(Workspace work, ResultTable table) throws Exception {
    Path branches = SqliteTapes.branches(work, TAPES);
    Path launches = SqliteTapes.launches(work, TAPES);
    table.atMost(
        "A match among 10,000 exchanges", Jmh.median(Matching.class, "hit", branches), 2, " ms");
    table.atMost(
        "An explained miss among them",
        Math.max(
            Jmh.median(Matching.class, "missInput", branches),
            Jmh.median(Matching.class, "missLaunch", launches)),
        2,
        " ms");
  }

  /** Opens the tapes. */
  @Setup
  public void open() {
    replay = Workspace.replay().tapes(Path.of(path)).record(RecordMode.DISABLED).build();
  }

  /** Asks a question that one tape has. */
  @Benchmark
  public void hit() {
    try (Session sqlite = replay.spawn("sqlite3")) {
      sqlite.expect(SqliteTapes.PROMPT);
      SqliteTapes.ask(sqlite, next());
    }
  }

  /** Mistypes a question. */
  @Benchmark
  public void missInput() {
    String recorded = SqliteTapes.question(next());
    try (Session sqlite = replay.spawn("sqlite3")) {
      sqlite.expect(SqliteTapes.PROMPT);
      sqlite.sendLine(recorded.replace('+', '-'));
      sqlite.expect(SqliteTapes.PROMPT);
      Check.that(false, "a mistyped question was answered");
    } catch (TapeMissException miss) {
      checkNearest(miss, recorded);
    }
  }

  /** Mistypes an argument. */
  @Benchmark
  public void missLaunch() {
    String recorded = SqliteTapes.database(next());
    try {
      replay.spawn("sqlite3", recorded.replace(".sqlite", ".sqlife")).close();
      Check.that(false, "a mistyped launch was answered");
    } catch (TapeMissException miss) {
      checkNearest(miss, recorded);
    }
  }

  private int next() {
    number = (number + 7_919) % TAPES;
    return number;
  }

  private void checkNearest(TapeMissException miss, String recorded) {
    Check.that(
        miss.nearestTape().orElseThrow().matches(".*tape-" + number + "\\b.*")
            && miss.detail().contains(recorded),
        miss.detail());
  }

  /** Closes the tapes. */
  @TearDown
  public void close() {
    replay.close();
  }
}
