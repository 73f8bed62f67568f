package dev.ccontrol.replay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsageIT {
  @TempDir Path temporary;

  @Test
  void versionIsTheBuildsVersion() {
    Result result = Ccontrol.in(temporary).run("--version").expectExit(0);
    assertThat(result.out()).isEqualTo("ccontrol " + System.getProperty("project.version") + "\n");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void anUnknownCommandIsAUsageErrorThatListsTheCommands() {
    Result result = Ccontrol.in(temporary).run("tape").expectError(ErrorCode.E_CLI_INVALID_ARG);
    assertThat(result.err())
        .contains("\"tape\" is not a command", "tapes", "See 'ccontrol --help'.");
    assertThat(result.out()).isEmpty();
  }
}
