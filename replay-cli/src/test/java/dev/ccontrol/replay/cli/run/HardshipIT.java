package dev.ccontrol.replay.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command with too little memory or disk, or killed. */
class HardshipIT {
  private Ccontrol cli;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    cli = Ccontrol.in(temporary).withEnv("CCONTROL_JAVA_OPTS", "-Xmx64m");
  }

  @Test
  void aProgramThatOutgrowsTheRecordingRunsToItsEnd() {
    Result result = cli.sh("set -o pipefail; ccontrol rec head -c 100000000 /dev/zero | wc -c");
    result.expectError(ErrorCode.E_IO);
    assertThat(result.out().strip()).isEqualTo("100000000");
    assertThat(result.err()).contains("is over the limit", "-Xmx");
    assertThat(cli.tapes()).isEmpty();
  }

  @Test
  void aProgramAndItsChildrenDoNotOutliveAKilledCcontrol() {
    // They hold a FIFO open, so cat ends when they do. Once ccontrol has passed on their first
    // line,
    // it has also told its guard of them.
    Result result =
        cli.sh(
            """
            mkfifo said alive
            ccontrol rec sh -c 'trap "" TERM HUP; exec 3>alive; (sleep 600 &); echo up; sleep 600' >said &
            { read -r line <&4; kill -9 $!; cat; echo "was $line"; } 4<said <alive
            """);
    assertThat(result.out()).isEqualTo("was up\n");
  }

  @Test
  void aFileWithMoreValuesThanTheHeapHoldsIsRefusedByName() {
    cli.write("huge.json", "{\"values\": [" + "0,".repeat(4_000_000) + "0]}");
    assertThat(cli.run("run", "huge.json").expectExit(9).err())
        .contains("huge.json: it is too large");
    assertThat(cli.run("play", "--config", "huge.json", "ls").expectExit(12).err())
        .contains("huge.json: it is too large");
  }

  @Test
  void aFullDiskFailsARecordingAfterTheProgramRanAndKeepsTheOldTape() throws IOException {
    cli.write("data", "old\n");
    cli.run("rec", "--tapes", "kept", "cat", "data").expectExit(0);
    String data = "new\n".repeat(100_000);
    cli.write("data", data);
    Files.createDirectory(cli.folder().resolve("small"));
    cli.write(
        "inside.sh",
        """
        cp -R kept/. small
        ccontrol rec --tapes small --record overwrite cat data
        status=$?
        diff -r kept small >&2 && exit $status
        """);
    // The small disk exists only for this script.
    Result result =
        cli.sh(
            Prerequisites.program("bwrap")
                + " --dev-bind / / --size 65536 --tmpfs \"$PWD/small\" sh inside.sh");
    result.expectError(ErrorCode.E_IO);
    assertThat(result.out()).isEqualTo(data);
    assertThat(result.err()).containsIgnoringCase("no space left");
  }
}
