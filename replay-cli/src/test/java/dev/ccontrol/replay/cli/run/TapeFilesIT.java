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

/** What the commands do to the tapes folder, and with what they find there. */
class TapeFilesIT {
  private Ccontrol cli;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    cli = Ccontrol.in(temporary);
  }

  @Test
  void recordingAnUnchangedConversationAgainLeavesIdenticalBytes() throws IOException {
    Prerequisites.program("sqlite3");
    Ccontrol fed = cli.withStdin("create table t(a);\nselect count(*) from t;\n");
    fed.run("rec", "--record", "overwrite", "sqlite3").expectExit(0);
    Path tape = cli.tapes().get(0);
    byte[] first = Files.readAllBytes(tape);

    fed.run("rec", "--record", "OVERWRITE", "sqlite3").expectExit(0);
    assertThat(cli.tapes()).containsExactly(tape);
    assertThat(tape).hasBinaryContent(first);
  }

  @Test
  void changedOutputIsKeptOutOfTheTapeUntilOverwriteIsAskedFor() {
    cli.write("note", "first\n");
    cli.run("rec", "--ignore-files=note", "cat", "note").expectExit(0);
    cli.write("note", "second\n");

    Result again = cli.run("rec", "--ignore-files=note", "cat", "note").expectExit(0);
    assertThat(again.out()).isEqualTo("second\n");
    assertThat(again.err()).contains("--record overwrite");
    assertThat(cli.tapes().get(0)).content().contains("first").doesNotContain("second");

    cli.run("rec", "--record=overwrite", "--ignore-files=note", "cat", "note").expectExit(0);
    assertThat(cli.tapes())
        .singleElement()
        .satisfies(tape -> assertThat(tape).content().contains("second"));
  }

  @Test
  void proxyReplaysWhatItHasAndRecordsTheRest() {
    cli.write("note", "first\n");
    assertThat(cli.run("proxy", "--ignore-files=note", "cat", "note").out()).isEqualTo("first\n");
    cli.write("note", "second\n");
    assertThat(cli.run("proxy", "--ignore-files=note", "cat", "note").out()).isEqualTo("first\n");
    assertThat(cli.run("proxy", "--record", "disabled", "cat", "./note").out())
        .isEqualTo("second\n");
    assertThat(cli.tapes()).hasSize(1);
  }

  @Test
  void theSummaryListsNewTapesAndThisProgramsUnusedOnes() {
    cli.write("tapes/echo/old.json5", tape("echo", "old"));
    cli.write("tapes/other/unrelated.json5", tape("other", "unrelated"));
    assertThat(cli.run("rec", "echo", "fresh").err())
        .containsPattern("(?m)^New tapes:\n  echo/fresh\\S*\nUnused tapes:\n  echo/old\\S*\n\\z")
        .doesNotContain("unrelated");
    assertThat(cli.run("play", "--summary=false", "echo", "fresh").expectExit(0).err()).isEmpty();
  }

  @Test
  void aDamagedTapeIsNamedAndOtherProgramsStillPlay() {
    cli.write("tapes/greet/good.json5", tape("greet", "hello"));
    Path broken =
        cli.write(
            "tapes/echo/broken.json5", "{\n  meta: { program: 'echo' },\n  /* never closed\n");
    assertThat(cli.run("play", "greet").expectExit(0).out()).isEqualTo("hello\n");

    Result refused = cli.run("proxy", "echo", "live").expectError(ErrorCode.E_TAPE_INVALID);
    assertThat(refused.err()).containsPattern("broken(\\.json5)?\\D+3\\b");
    assertThat(refused.out()).isEmpty();
    assertThat(broken).content().contains("never closed");
  }

  @Test
  void aReadOnlyFolderReplaysAndFailsARecordingOnlyAfterTheProgramRan() {
    Prerequisites.program("bwrap");
    cli.write("tapes/greet/good.json5", tape("greet", "hello"));
    // Permissions would not stop root; a read-only mount does.
    String readOnly = "bwrap --dev-bind / / --ro-bind \"$PWD/tapes\" \"$PWD/tapes\" ";
    Prerequisites.require(
        cli.sh(readOnly + "true").exit() == 0, "bubblewrap cannot make mounts here");
    assertThat(cli.sh(readOnly + "ccontrol play greet").expectExit(0).out()).isEqualTo("hello\n");

    Result result = cli.sh(readOnly + "ccontrol rec echo ran").expectError(ErrorCode.E_IO);
    assertThat(result.out()).isEqualTo("ran\n");
    assertThat(result.err()).contains(cli.folder().resolve("tapes").toString());
  }

  static String tape(String program, String line) {
    return "{ formatVersion: 1, meta: { program: '%s' }, exchanges: [{ output: { chunks: [{ dataText: '%s\\n' }] }, exit: { code: 0 } }] }"
        .formatted(program, line);
  }
}
