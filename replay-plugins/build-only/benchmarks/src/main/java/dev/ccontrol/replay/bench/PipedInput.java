package dev.ccontrol.replay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Recording what comes through a pipe, from the launcher's start to its exit.
 *
 * <p>First, 200 queries to sqlite3, with and without a terminal; the terminal's tape must replay
 * the same bytes. Then 100 MB of random bytes, which make the largest tape, to {@code cksum} in a
 * heap of 512 MB; that tape must replay in the same heap.
 */
final class PipedInput {
  private static final int LINES = 200;

  private final Workspace work;
  private final Path tapes;

  /** Empty, since a recording on pipes watches its folder. */
  private final Path folder;

  private PipedInput(Workspace work) throws IOException {
    this.work = work;
    this.tapes = work.resolve("piped");
    this.folder = Files.createDirectories(work.resolve("empty"));
  }

  static void measure(Workspace work, ResultTable table) throws Exception {
    var piped = new PipedInput(work);
    piped.lines(table);
    piped.bulk(table);
  }

  private void lines(ResultTable table) throws Exception {
    Path questions = SqliteTapes.questions(work, 0, LINES);
    String lastAnswer = SqliteTapes.answer(LINES - 1);
    double[] millis =
        Rounds.medians(
            7,
            List.of(
                () -> {
                  Command.Result recorded = record(questions, "--pty", "sqlite3");
                  double time = recorded.millisToPrint(lastAnswer);
                  Check.equal(recorded.text(), run("play", questions, "--pty", "sqlite3").text());
                  return time;
                },
                () -> record(questions, "--pipes", "sqlite3").millisToPrint(lastAnswer)));
    table.beside(
        "`rec --pty sqlite3`, 200 piped lines",
        millis[0],
        "without `--pty`",
        millis[1],
        " ms",
        ResultTable.Goal.atMost(3));
  }

  private void bulk(ResultTable table) throws IOException, InterruptedException {
    byte[] bytes = new byte[100_000_000];
    new SplittableRandom(1).nextBytes(bytes);
    Path input = Files.write(work.resolve("100MB.bin"), bytes);
    String sum = work.command("cksum").reading(input).run().text();
    double millis = record(input, "cksum").millisToPrint(sum);
    Check.equal(sum, run("play", input, "cksum").text());
    table.passed("Record 100 MB of stdin", ResultTable.figure(millis, " ms"), "fits a 512 MB heap");
  }

  private Command.Result record(Path input, String... words)
      throws IOException, InterruptedException {
    Workspace.delete(tapes);
    return run("rec", input, words);
  }

  private Command.Result run(String command, Path input, String... words)
      throws IOException, InterruptedException {
    return work.ccontrol(command, "--tapes", tapes.toString())
        .with(words)
        .withEnv("CCONTROL_JAVA_OPTS", "-Xmx512m")
        .under("sh", "-c", "cat | \"$@\"", "sh")
        .reading(input)
        .in(folder)
        .run();
  }
}
