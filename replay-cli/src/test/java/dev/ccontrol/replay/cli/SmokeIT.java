package dev.ccontrol.replay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmokeIT {
  @Test
  void theUnpackedArchiveWorksUnderAPolicyInABareEnvironment(@TempDir Path folder) {
    Prerequisites.program("bwrap");
    Path archive =
        Ccontrol.DISTRIBUTION.resolveSibling(
            "ccontrol-" + System.getProperty("project.version") + ".tar.gz");

    var result =
        Ccontrol.in(folder)
            .withLauncher(Prerequisites.projectRoot().resolve(".ci/smoke"))
            .run(archive.toString());

    assertThat(result.expectExit(0).out()).isEqualTo("smoke test passed\n");
  }
}
