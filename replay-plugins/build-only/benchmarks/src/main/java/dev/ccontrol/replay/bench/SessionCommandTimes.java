package dev.ccontrol.replay.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Whole commands to an open vim, beside tmux. A figure is the mean of a new session's first 100
 * commands, so it includes the server's warm-up, and vim's own time. {@code keys} is checked to
 * have shown every key; tmux captures the pane without waiting for the answer.
 */
final class SessionCommandTimes {
  private static final String COMMANDS = "100";

  private SessionCommandTimes() {}

  static void measure(Workspace work, ResultTable table) throws Exception {
    Path folder = Files.createDirectories(work.resolve("session"));
    Command script = work.command("bash", work.resource("session.bash")).in(folder);
    String launcher = work.ccontrol().words().get(0);
    boolean hasTmux = work.command("tmux", "-V").works();
    for (String verb : List.of("keys", "screen")) {
      double[] micros =
          Rounds.medians(
              3,
              List.of(
                  () -> script.with("ccontrol", launcher, verb, COMMANDS).run().number(),
                  () -> hasTmux ? script.with("tmux", verb, COMMANDS).run().number() : Double.NaN));
      table.beside(
          "`ccontrol " + verb + "` to an open vim",
          micros[0] / 1e3,
          verb.equals("keys") ? "tmux `send-keys` and `capture-pane`" : "`capture-pane`",
          micros[1] / 1e3,
          " ms",
          new ResultTable.Goal("at most 15 ms", 0, 15_000 / micros[1]));
    }
  }
}
