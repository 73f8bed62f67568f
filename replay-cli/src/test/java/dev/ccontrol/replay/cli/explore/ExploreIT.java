package dev.ccontrol.replay.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The longer runs, on real programs and more planted faults, are in {@code .ci/explore}. */
class ExploreIT {
  private static final String REPL =
      """
      #!/bin/sh
      while printf 'gun> ' && read -r line; do
        echo "$line" >> history
        case "$older $old $line" in
          *' help') echo 'Commands: load, aim, fire, quit' ;;
          'load aim fire') kill -ABRT $$ ;;
          *' aim') echo "BUG at $(date +%N)" ;;
        esac
        [ "$line" != quit ] || exit 3
        older=$old old=$line
      done
      """;

  private Ccontrol cli;

  @BeforeEach
  void writeProgram(@TempDir Path folder) {
    Prerequisites.program("bwrap");
    cli = Ccontrol.in(folder);
    cli.write("gun", REPL).toFile().setExecutable(true);
  }

  @Test
  void probeReportsWhatItSawAndWritesAScenarioThatPasses() {
    assertThat(cli.run("probe", "--scenario", "start.yaml", "./gun").expectExit(0).out())
        .isEqualTo(
            """
            interactive: yes
            full-screen: no
            prompt:      "gun> "
            help:        "help"
            exit:        "quit", key Ctrl+D
            commands:    load aim fire quit
            """);
    cli.run("run", "start.yaml").expectExit(0);
  }

  @Test
  void fuzzKeepsEachShrunkFaultOnceAsATapeAndAScenario() {
    String report =
        cli.run(
                "fuzz",
                "--seed",
                "1",
                "--runs",
                "8",
                "--budget",
                "80s",
                "--pattern",
                "BUG.*",
                "./gun")
            .expectExit(5)
            .out();
    assertThat(report)
        .contains(
            "inputs:   \"load\", \"aim\", \"fire\"", "inputs:   \"aim\"", "2 faults in 8 runs");
    assertThat(cli.folder().toFile().list()).containsExactlyInAnyOrder("gun", "tapes");
    List<String> scenarios =
        cli.tapes().stream()
            .map(tape -> tape.toString().replace(".json5", ".yaml"))
            .sorted()
            .toList();
    assertThat(scenarios).hasSize(2);

    assertThat(cli.run("run", scenarios.get(1)).expectExit(6).err())
        .contains("answer \\\"fire\\\"");
    cli.folder().resolve("gun").toFile().delete();
    cli.run("run", "--tapes", "tapes", "--record", "disabled", scenarios.get(0)).expectExit(5);
    cli.run("run", "--tapes", "tapes", "--record", "disabled", scenarios.get(1)).expectExit(6);
  }
}
