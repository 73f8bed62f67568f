package dev.ccontrol.replay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code bin/ccontrol} builds. Maven is played by a script, whose product copies stdin. */
class BuildOnFirstUseIT {
  private static final String MAVEN =
      """
      #!/bin/sh
      echo built >>"$HOME/builds"
      echo 'noise from Maven'
      cat >/dev/null
      [ -z "$BROKEN" ] || exit 1
      mkdir -p replay-cli/target/ccontrol/bin
      printf '#!/bin/sh\\necho "$PWD $*"; cat\\n' >replay-cli/target/ccontrol/bin/ccontrol
      chmod +x replay-cli/target/ccontrol/bin/ccontrol
      touch replay-cli/target/ccontrol.built
      """;

  private Ccontrol cli;
  private Path builds;

  @BeforeEach
  void makeAClone(@TempDir Path temporary) {
    cli = Ccontrol.in(temporary).withEnv("ROOT", Prerequisites.projectRoot().toString());
    cli.write("../my clone/replay-plugins/builtins/src/main/Source.java", "");
    cli.write("../tools/mvn", MAVEN);
    cli.sh(
            "chmod +x ../tools/mvn && cp -r \"$ROOT/bin\" '../my clone' && ln -s '../my clone/bin/ccontrol' link")
        .expectExit(0);
    cli = cli.withEnv("PATH", cli.folder().resolveSibling("tools") + ":/usr/bin:/bin");
    builds = cli.folder().resolveSibling("home/builds");
  }

  @Test
  void itBuildsOnceOnStderrAndAgainWhenASourceIsNewer() {
    Result first = cli.withStdin("typed\n").sh("./link one 'two  words'");
    assertThat(first.out()).isEqualTo(cli.folder() + " one two  words\ntyped\n");
    assertThat(first.err()).contains("noise from Maven");
    assertThat(cli.sh("./link").expectExit(0).err()).isEmpty();
    assertThat(builds).hasContent("built\n");

    cli.sh("touch -t 200001010000 '../my clone/replay-cli/target/ccontrol.built'; ./link")
        .expectExit(0);
    assertThat(builds).hasContent("built\nbuilt\n");
  }

  @Test
  void startsAtTheSameTimeShareOneBuild() {
    assertThat(cli.sh("./link a & ./link b & ./link c; wait").out()).hasLineCount(3);
    assertThat(builds).hasContent("built\n");
  }

  @Test
  void neitherAFailedBuildNorADeadOnesLockBlocksTheNext() {
    assertThat(cli.sh("BROKEN=yes ./link").expectError(ErrorCode.E_IO).out()).isEmpty();
    cli.sh("ln -s $(sh -c 'echo $$') '../my clone/replay-cli/target/ccontrol.lock' && ./link")
        .expectExit(0);
  }
}
