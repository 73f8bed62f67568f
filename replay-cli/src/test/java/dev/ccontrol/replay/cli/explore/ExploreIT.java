package dev.ccontrol.replay.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
  private Path gun;

  @BeforeEach
  void writeProgram(@TempDir Path folder) {
    Prerequisites.program("bwrap");
    cli = Ccontrol.in(folder);
    gun = cli.write("gun", REPL);
    gun.toFile().setExecutable(true);
  }

  /** Runs a scenario in this JVM, and returns its error. */
  private static @Nullable RunError run(ReplayBuilder builder, Path scenario) {
    try (Replay replay = builder.logLevel(LogLevel.SILENT).build()) {
      return replay.runScenario(replay.loadScenario(scenario)).error();
    }
  }

  @Test
  void probeReportsWhatItSawAndWritesAScenarioThatPasses() {
    assertThat(cli.run("probe", "--scenario", "start.yaml", gun.toString()).expectExit(0).out())
        .isEqualTo(
            """
            interactive: yes
            full-screen: no
            prompt:      "gun> "
            help:        "help"
            exit:        "quit", key Ctrl+D
            commands:    load aim fire quit
            """);
    assertThat(run(Replay.builder(), cli.folder().resolve("start.yaml"))).isNull();
  }

  @Test
  void fuzzKeepsEachShrunkFaultOnceAsATapeAndAScenario() {
    String report =
        cli.run(
                "fuzz",
                "--seed",
                "1",
                "--runs",
                "4",
                "--budget",
                "80s",
                "--pattern",
                "BUG.*",
                gun.toString())
            .expectExit(5)
            .out();
    assertThat(report)
        .contains(
            "inputs:   \"load\", \"aim\", \"fire\"", "inputs:   \"aim\"", "2 faults in 4 runs");
    assertThat(cli.folder().toFile().list()).containsExactlyInAnyOrder("gun", "tapes");
    List<Path> scenarios =
        cli.tapes().stream()
            .map(tape -> Path.of(tape.toString().replace(".json5", ".yaml")))
            .toList();
    assertThat(scenarios).hasSize(2);

    assertThat(run(Replay.builder(), scenarios.get(1)))
        .extracting(RunError::message)
        .asString()
        .contains("answer \\\"fire\\\"", "SIGABRT");
    gun.toFile().delete();
    ReplayBuilder tapes =
        Replay.builder().tapes(cli.folder().resolve("tapes")).record(RecordMode.DISABLED);
    assertThat(scenarios)
        .map(scenario -> run(tapes, scenario))
        .extracting(RunError::code)
        .containsExactly(ErrorCode.E_ASSERTION_FAILED, ErrorCode.E_PROCESS_EXIT);
  }
}
