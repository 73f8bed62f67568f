package dev.ccontrol.replay.harness;

import static dev.ccontrol.replay.harness.Scripts.quiet;
import static dev.ccontrol.replay.harness.Scripts.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Scenario.Fixture;
import dev.ccontrol.replay.scenario.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixtureTest {
  @TempDir Path folder;

  private static Scenario showing(RunSpec run, Map<String, Fixture> files) {
    return Scenario.of("test", run, Step.of("end", Action.observe(), Assertion.exitCode(0)))
        .withFiles(files);
  }

  @Test
  void aBaselineRunsAgainWithTheSameFiles() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("a"), "copied ");
    RunSpec run = sh("cat a sub/b; rm a");
    run =
        run.withPolicy(
            run.policy().toBuilder().allowWrite(folder).acknowledge(Policy.Risk.WRITE).build());
    Step end =
        Step.of(
            "end",
            Action.observe(),
            Assertion.exitCode(0),
            Assertion.lineEquals(0, "copied written"));
    Scenario scenario =
        Scenario.of("test", run, end)
            .withFiles(
                Map.of(
                    "sub/b",
                    new Fixture.Text("written"),
                    ".",
                    new Fixture.Copy(folder.resolve("data"))));
    try (var replay = quiet().build()) {
      RunResult result =
          replay
              .runScenario(
                  scenario, RunOptions.DEFAULT.withArtifacts(folder.resolve("base"), false))
              .orThrow();
      assertThat(result.cwd()).doesNotExist();
      replay.checkBaseline(folder.resolve("base")).orThrow();
    }
  }

  @Test
  void noFileIsWrittenOutsideTheFolder() throws IOException {
    for (String name : List.of("../a", "/tmp/a", "a/../../b")) {
      assertThatThrownBy(() -> showing(sh("true"), Map.of(name, new Fixture.Text(""))))
          .hasMessageContaining("is not a path within the working folder");
    }
    Path data = Files.createDirectory(folder.resolve("data"));
    Files.createSymbolicLink(data.resolve("out"), folder);
    try (var replay = quiet().build()) {
      var files =
          Map.<String, Fixture>of(".", new Fixture.Copy(data), "out/a", new Fixture.Text(""));
      assertThat(replay.runScenario(showing(sh("true"), files)).error().message())
          .contains("symbolic link");
    }
    assertThat(folder.resolve("a")).doesNotExist();
  }

  @Test
  void onlyWhatTheProgramMayReadIsCopied() throws IOException {
    Path outside = Files.writeString(folder.resolve("private"), "");
    RunSpec run = RunSpec.of(Policy.DEFAULT, "true");
    try (var replay = quiet().build()) {
      assertThat(
              replay
                  .runScenario(showing(run, Map.of("a", new Fixture.Copy(outside))))
                  .error()
                  .code())
          .isEqualTo(ErrorCode.E_POLICY_DENIED);
    }
  }
}
