package dev.ccontrol.replay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * {@code ccontrol play} of one query, from the launcher's start to its exit: among 10 and 10,000
 * tapes, which have one launch or differ in an argument. The input is a file, so the {@code stty}
 * calls of a run at a terminal are left out. The bare JVM has default options and prints one word.
 */
final class StartUp {
  private static final int ASKED = 7;
  private static final String CAST =
      """
      {"version": 2, "width": 80, "height": 24}
      [0, "o", "sqlite> "]
      [0, "o", "15\\r\\nsqlite> "]
      """;

  private StartUp() {}

  /** The least that a JVM can do. */
  static final class Bare {
    private Bare() {}

    public static void main(String[] args) {
      System.out.println("bare");
    }
  }

  static void measure(Workspace work, ResultTable table) throws Exception {
    Command bare =
        work.command(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            Path.of(Bare.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString(),
            Bare.class.getName());
    Command cast =
        work.command(
            "asciinema", "play", Files.writeString(work.resolve("small.cast"), CAST).toString());
    Command few = play(work, SqliteTapes.launches(work, 10));
    Command many = play(work, SqliteTapes.launches(work, 10_000));
    Command fewBranches = playBranch(work, SqliteTapes.branches(work, 10));
    Command manyBranches = playBranch(work, SqliteTapes.branches(work, 10_000));
    double[] millis =
        Rounds.medians(
            21,
            List.of(
                () -> millisToAnswer(few),
                () -> millisToAnswer(many),
                () -> bare.run().millisToPrint("bare"),
                work.command("asciinema", "--version").works()
                    ? () -> cast.run().millisToPrint("15\r\n")
                    : Rounds.missing(),
                () -> millisToAnswer(fewBranches),
                () -> millisToAnswer(manyBranches)));
    table.beside(
        "`ccontrol play`, whole process",
        millis[0],
        "bare JVM",
        millis[2],
        " ms",
        ResultTable.Goal.atMost(3));
    table.beside("The same", millis[0], "asciinema", millis[3], " ms", ResultTable.Goal.NONE);
    table.beside(
        "`play` among 10,000 launches",
        millis[1],
        "among 10",
        millis[0],
        " ms",
        ResultTable.Goal.atMost(2));
    table.beside(
        "`play` among 10,000 tapes of one launch",
        millis[5],
        "among 10",
        millis[4],
        " ms",
        ResultTable.Goal.atMost(2));
  }

  private static Command playBranch(Workspace work, Path tapes)
      throws IOException, InterruptedException {
    return work.ccontrol("play", "--pty", "--tapes", tapes.toString(), "sqlite3")
        .reading(SqliteTapes.questions(work, ASKED, ASKED + 1));
  }

  /** Returns the command that plays one of {@link SqliteTapes#launches}. */
  private static Command play(Workspace work, Path tapes) throws IOException, InterruptedException {
    return work.ccontrol(
            "play", "--pty", "--tapes", tapes.toString(), "sqlite3", SqliteTapes.database(ASKED))
        .reading(SqliteTapes.questions(work, ASKED, ASKED + 1));
  }

  private static double millisToAnswer(Command play) throws IOException, InterruptedException {
    return play.run().millisToPrint("\n" + SqliteTapes.answer(ASKED) + "\r\n");
  }
}
