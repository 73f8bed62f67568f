package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.VerifyMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Verifying tapes against programs that need a real terminal or a real working folder. */
class VerifyTest {
  @TempDir Path temporary;
  private TapeFolder tapes;

  @BeforeEach
  void useAnEmptyFolder() {
    tapes = new TapeFolder(temporary);
  }

  private static List<Outcome> outcomes(List<TapeReport> reports) {
    return reports.stream().map(TapeReport::outcome).toList();
  }

  private static List<TapeReport> verify(ReplayBuilder builder, VerifyMode mode) {
    return builder.build().tapes().verify(List.of(), mode, report -> {});
  }

  @Test
  void verifyDrivesAProgramOnATerminalAndHonoursNormalizers() {
    try (Replay replay = tapes.recording();
        Session sqlite = replay.spawn(Prerequisites.program("sqlite3").toString())) {
      sqlite.expect("sqlite> ");
      sqlite.sendLine("select 'id-' || hex(randomblob(8));");
      sqlite.expect("sqlite> ");
      sqlite.sendLine("select 2;");
      sqlite.expect("sqlite> ");
    }
    assertThat(outcomes(verify(tapes.builder(), VerifyMode.CHECK)))
        .containsExactly(Outcome.DRIFTED);
    assertThat(verify(tapes.builder().normalize(Pattern.compile("id-\\w+")), VerifyMode.CHECK))
        .allMatch(report -> report.outcome() == Outcome.PASSED);
  }

  @Test
  void verifyRunsAScopeInRecordedOrderInAFreshFolder() throws IOException {
    Consumer<List<String>> record =
        commands -> {
          try (Replay replay = tapes.builder().scope("s").record(RecordMode.OVERWRITE).build()) {
            commands.forEach(
                command ->
                    new Tap(
                            replay::open,
                            Launch.of("sh", "-c", command).withPipes().withCwd(temporary))
                        .awaitExit());
          }
        };
    record.accept(List.of("printf z >f", "cat f", "printf a >>f", "cat f"));
    assertThat(outcomes(verify(tapes.builder(), VerifyMode.CHECK)))
        .hasSize(4)
        .containsOnly(Outcome.PASSED);
    Files.delete(temporary.resolve("f"));
    record.accept(List.of("printf a >>f", "printf z >f", "cat f"));
    assertThat(outcomes(verify(tapes.builder(), VerifyMode.CHECK)))
        .hasSize(3)
        .containsOnly(Outcome.PASSED);
  }
}
