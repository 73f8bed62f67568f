package dev.ccontrol.replay.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A bash script's 1,000 calls of sqlite3 under {@code ccontrol with}, timed inside the script, with
 * each shell as the shim's. The figure is the whole time divided by 1,000, so it includes the JVM's
 * warm-up. Every answer is checked.
 */
final class ShimmedCalls {
  private static final String CALLS = "1000";
  private static final List<String> SHELLS = List.of("dash", "bash", "busybox");

  private ShimmedCalls() {}

  static void measure(Workspace work, ResultTable table) throws Exception {
    String script = work.resource("calls.bash");
    for (String lanes : List.of("1", "8")) {
      Command with =
          work.ccontrol("with", "--shim", "sqlite3", "--tapes", "calls", "--scope", lanes);
      with.with("--record", "overwrite", "bash", script, CALLS, lanes).run();
      Command replayed = with.with("--record", "disabled", "bash", script, CALLS, lanes);
      for (String shell : lanes.equals("1") ? SHELLS : SHELLS.subList(0, 1)) {
        String label =
            lanes.equals("1") ? "A call under `with`, " + shell : "Eight at a time, " + shell;
        if (!Files.isExecutable(Path.of("/bin", shell))) {
          table.add(label, shell + " is not installed");
          continue;
        }
        double[] micros =
            Rounds.medians(
                5,
                List.of(
                    () -> replayed.with("/bin/" + shell).run().number(),
                    () -> work.command("bash", script, CALLS, lanes).run().number()));
        table.beside(
            label,
            micros[0] / 1e3,
            "real sqlite3",
            micros[1] / 1e3,
            " ms",
            new ResultTable.Goal("at most 1x and 3 ms", 0, Math.min(1, 3000 / micros[1])));
      }
    }
  }
}
