package dev.ccontrol.replay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Wall time and peak resident memory of whole processes, the JVM's own included: one run each at
 * one size and at ten times that. Neither may grow faster than the size.
 */
final class Scaling {
  private record Cost(double millis, double megabytes) {
    String text() {
      return ResultTable.figure(millis, " ms")
          + (Double.isNaN(megabytes) ? "" : ", " + ResultTable.figure(megabytes, " MB"));
    }
  }

  private final Workspace work;
  private final boolean hasTime;

  private Scaling(Workspace work) throws InterruptedException {
    this.work = work;
    hasTime = work.command("/usr/bin/time", "-f", "%M", "true").works();
  }

  static void measure(Workspace work, ResultTable table) throws Exception {
    var scaling = new Scaling(work);
    add(table, "`rec` of 100 MB against 10", scaling.output(100), scaling.output(10));
    add(
        table,
        "`play` of 100,000 exchanges against 10,000",
        scaling.exchanges(100_000),
        scaling.exchanges(10_000));
    add(table, "Indexing 10,000 tapes against 1,000", scaling.tapes(10_000), scaling.tapes(1_000));
  }

  /** The ratio is the greater of those of time and memory. */
  private static void add(ResultTable table, String name, Cost large, Cost small) {
    double time = large.millis / small.millis;
    double memory = large.megabytes / small.megabytes;
    table.compared(
        name,
        large.text(),
        small.text(),
        memory > time ? memory : time,
        ResultTable.Goal.atMost(10));
  }

  private Cost output(int megabytes) throws IOException, InterruptedException {
    var bulk = new BulkRecording(work, megabytes);
    Cost cost = cost(bulk.recording(), " INFO ");
    bulk.checkTape();
    return cost;
  }

  private Cost exchanges(int count) throws IOException, InterruptedException {
    return play(SqliteTapes.conversation(work, count), 0, count);
  }

  private Cost tapes(int count) throws IOException, InterruptedException {
    // Without the cached index, every tape is read.
    Workspace.delete(work.resolve("cache/ccontrol/headers"));
    return play(SqliteTapes.branches(work, count), count - 1, count);
  }

  private Cost play(Path tapes, int from, int to) throws IOException, InterruptedException {
    return cost(
        work.ccontrol("play", "--pty", "--tapes", tapes.toString(), "sqlite3")
            .reading(SqliteTapes.questions(work, from, to)),
        "\n" + SqliteTapes.answer(to - 1) + "\r\n");
  }

  private Cost cost(Command command, String expected) throws IOException, InterruptedException {
    if (!hasTime) {
      return new Cost(command.run().millisToPrint(expected), Double.NaN);
    }
    Path peak = work.resolve("peak");
    double millis =
        command
            .under("/usr/bin/time", "-f", "%M", "-o", peak.toString())
            .run()
            .millisToPrint(expected);
    return new Cost(millis, Double.parseDouble(Files.readString(peak).strip()) * 1024 / 1e6);
  }
}
