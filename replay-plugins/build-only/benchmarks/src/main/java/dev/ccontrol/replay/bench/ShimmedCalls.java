package dev.ccontrol.replay.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A bash script that calls sqlite3 under {@code ccontrol with}, with each shell as the shim's. */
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
      for (String shell : SHELLS) {
        String label =
            "A replayed call under `with`, " + shell + (lanes.equals("1") ? "" : ", 8 at a time");
        if (!Files.isExecutable(Path.of("/bin", shell))) {
          table.add(label, shell + " is not installed");
          continue;
        }
        double[] micros =
            Rounds.medians(
                3,
                List.of(
                    () -> replayed.with("/bin/" + shell).run().number(),
                    () -> work.command("bash", script, CALLS, lanes).run().number()));
        table.beside(
            label,
            micros[0] / 1e3,
            "the real sqlite3",
            micros[1] / 1e3,
            " ms",
            new ResultTable.Goal("at most 1x and 3 ms", 0, Math.min(1, 3000 / micros[1])));
      }
    }
  }
}
