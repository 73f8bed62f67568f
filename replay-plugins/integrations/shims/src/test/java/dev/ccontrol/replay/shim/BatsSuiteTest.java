package dev.ccontrol.replay.shim;

import static dev.ccontrol.replay.mode.RecordMode.DISABLED;
import static dev.ccontrol.replay.mode.RecordMode.NEW;
import static dev.ccontrol.replay.mode.RecordMode.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatsSuiteTest {
  private SuiteFixture suite;

  @BeforeEach
  void makeAProject(@TempDir Path temporary) throws IOException {
    suite = new SuiteFixture(temporary);
  }

  @Test
  void anySubsetReplaysAloneAndInParallelInAnyLocale() throws Exception {
    Prerequisites.program("parallel");
    suite.write(
        "test/setup_suite.bash",
        "setup_suite() { [ $(next-id) = 1 ]; }\nteardown_suite() { [ $(next-id) = 6 ]; }\n");
    suite.write(
        "test/a.bats",
        """
        setup_file() { [ $(next-id) = 2 ]; }
        @test "setup_file" { [ $(next-id) = 3 ]; }
        @test "a/b → c_d" { [ $(next-id) = 4 ]; }
        """);
    suite.write("test/b.bats", "@test 'setup_file' { [ $(next-id) = 5 ]; }\n");
    suite.run(NEW, "bats", "test").green();
    suite.uninstall();

    assertThat(suite.tapes().keySet())
        .containsOnly(
            "setup_suite",
            "test/a.bats/setup_file",
            "test/a.bats/_setup_file_",
            "test/a.bats/a_b_c_d",
            "test/b.bats/_setup_file_");
    suite.variable("LC_ALL", "C.UTF-8").run(DISABLED, "bats", "-f", "c_d", "test/a.bats").green();
    suite.run(DISABLED, "bats", "--jobs", "2", "test/b.bats", "test/a.bats").green();
  }

  @Test
  void aFailingTestKeepsItsTapesWhileTheOthersAreReplaced() throws Exception {
    suite.write("a.bats", "@test breaks { [ $(next-id) = 1 ]; }\n@test fine { next-id; }\n");
    suite.run(NEW, "bats", "a.bats").green();
    Map<String, String> before = suite.tapes();

    assertThat(suite.run(OVERWRITE, "bats", "a.bats").log()).contains("the test failed");

    assertThat(suite.changedSince(before)).containsExactly("a.bats/fine");
  }

  @Test
  void aSkippedTestKeepsItsTapesWhateverStartsBats() throws Exception {
    suite.write("a.bats", "setup() { next-id; }\n@test maybe { [ ! -e off ] || skip; next-id; }\n");
    suite.run(NEW, "bats", "a.bats").green();
    Map<String, String> before = suite.tapes();
    suite.write("off", "");

    assertThat(suite.run(DISABLED, "bats", "a.bats").green().summary().unused()).isEmpty();
    Files.createDirectories(suite.path(".bats/run-logs"));
    assertThat(suite.run(OVERWRITE, "sh", "-c", "bats a.bats").green().log())
        .contains("the test was skipped");

    assertThat(suite.changedSince(before)).isEmpty();
    try (var logs = Files.list(suite.path(".bats/run-logs"))) {
      assertThat(logs.findFirst().orElseThrow()).content().startsWith("passed ");
    }
  }

  @Test
  void aMissNamesTheTestAndTheGoneOneWhoseTapesFit() throws Exception {
    suite.write("a.bats", "@test 'old name' { next-id; }\n@test 'left out' { next-id; }\n");
    suite.run(NEW, "bats", ".").green();
    suite.edit("a.bats", "old name", "new (name)");

    assertThat(suite.run(DISABLED, "bats", "-f", "new", ".").failures())
        .singleElement()
        .asString()
        .contains("a.bats/old_name a.bats/new_name_\n")
        .doesNotContain("left")
        .endsWith("--record overwrite -- bats -f new --filter '^new \\(name\\)$' a.bats");

    Files.move(suite.path("tapes/a.bats/old_name"), suite.path("tapes/a.bats/new_name_"));
    assertThat(suite.run(DISABLED, "bats", ".").green().summary().unused()).isEmpty();
  }

  @Test
  void aNewTestNeverRunsGitInARepositoryThatWasOnlyReplayed() throws Exception {
    Prerequisites.program("git");
    String setUp = "setup_file() { git init -q \"$BATS_FILE_TMPDIR/r\"; }\n@test old { true; }\n";
    suite.write("a.bats", setUp);
    suite.run(NEW, "bats", "a.bats").green();
    suite.write(
        "a.bats",
        setUp
            + "@test inside { run git -C \"$BATS_FILE_TMPDIR/r\" status; }\n@test apart { next-id; }\n");

    SuiteFixture.Run run = suite.run(NEW, "bats", "a.bats");

    assertThat(run.failures())
        .singleElement()
        .asString()
        .contains("Its .git folder is empty", "'^inside$'");
    assertThat(suite.tapes()).containsOnlyKeys("a.bats/setup_file", "a.bats/apart");
    assertThat(run.log()).contains("recorded while its fixtures were only replayed");
  }

  @Test
  void aTestThatWouldLoseItsSetupSuiteAloneIsRecordedWithinTheWholeRun() throws Exception {
    suite.write("test/setup_suite.bash", "setup_suite() { :; }\n");
    suite.write("test/deep/a.bats", "@test one { next-id; }\n");

    assertThat(suite.run(DISABLED, "bats", "-r", "test").failures())
        .singleElement()
        .asString()
        .endsWith("ccontrol with --record-only test/deep/a.bats/one -- bats -r test");
  }
}
