package dev.ccontrol.replay.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * {@code ccontrol rec --pty cat} of a 100 MB log with one secret, in a heap of 512 MB, from start
 * to exit. Both it and {@code script} write the output to a file as well as to their recording. The
 * tape must replay the log with the secret masked.
 */
final class BulkRecording {
  private static final int MEGABYTES = 100;
  private static final String TOKEN = "ghp_" + "a1B2c3".repeat(6);
  private static final String[] WORDS = {
    "compiling",
    "module",
    "request",
    "finished",
    "cache",
    "worker",
    "queue",
    "retrying",
    "the",
    "index",
    "size",
    "of"
  };

  private final Workspace work;
  private final Path log;
  private final Path tapes;
  private final long bytesOnTerminal;

  /** Writes a log with times, levels, names and values, paths, and one secret in the middle. */
  BulkRecording(Workspace work, int megabytes) throws IOException {
    this.work = work;
    log = work.resolve(megabytes + "MB.log");
    tapes = work.resolve("recorded");
    var random = new SplittableRandom(1);
    long size = 0;
    long lines = 0;
    try (Writer out = Files.newBufferedWriter(log)) {
      for (; size < megabytes * 1_000_000L; lines++) {
        String line = lines == megabytes * 5_000L ? "pushing with " + TOKEN + "\n" : line(random);
        out.write(line);
        size += line.length();
      }
    }
    bytesOnTerminal = size + lines;
  }

  private static String line(SplittableRandom random) {
    return random.nextInt(10, 24)
        + ":"
        + random.nextInt(10, 60)
        + ":"
        + random.nextInt(10, 60)
        + " INFO ["
        + word(random)
        + "-"
        + random.nextInt(8)
        + "] "
        + word(random)
        + " "
        + word(random)
        + " "
        + word(random)
        + " src/"
        + word(random)
        + "/"
        + word(random)
        + ".c id="
        + Long.toHexString(random.nextLong())
        + "\n";
  }

  private static String word(SplittableRandom random) {
    return WORDS[random.nextInt(WORDS.length)];
  }

  static void measure(Workspace work, ResultTable table) throws Exception {
    var bulk = new BulkRecording(work, MEGABYTES);
    Command script =
        work.command("script", "-q", "-c", "cat " + bulk.log.getFileName(), "typescript");
    double[] rates =
        Rounds.medians(
            3,
            List.of(
                () -> bulk.rate(bulk.recording().run()),
                work.command("script", "-V").works()
                    ? () -> bulk.rate(script.run())
                    : Rounds.missing()));
    bulk.checkTape();
    table.beside(
        "Record 100 MB from a PTY, masked and saved",
        rates[0],
        "`script`",
        rates[1],
        " MB/s",
        ResultTable.Goal.atLeast(0.8));
  }

  /** Returns the command that records the log into an empty folder. */
  Command recording() throws IOException, InterruptedException {
    Workspace.delete(tapes);
    return command("rec");
  }

  private Command command(String... words) throws IOException, InterruptedException {
    return work.ccontrol(words)
        .with("--pty", "--tapes", tapes.toString(), "cat", log.getFileName().toString())
        .withEnv("CCONTROL_JAVA_OPTS", "-Xmx512m");
  }

  private double rate(Command.Result result) throws IOException {
    Check.equal(bytesOnTerminal, Files.size(result.output()));
    return Files.size(log) / 1e3 / result.millis();
  }

  /** Checks that the last recording replays as the log, less its secret. */
  void checkTape() throws IOException, InterruptedException {
    String expected =
        Files.readString(log)
            .replace("\n", "\r\n")
            .replace(TOKEN, "ghp_FakeSecretValue" + "0".repeat(20) + "1");
    // A replay that matched the log would take the secret from it.
    Check.that(
        command("play", "--ignore-files", "*.log").run().text().equals(expected),
        "the tape replays other output");
  }
}
