package dev.ccontrol.replay.harness;

import static dev.ccontrol.replay.stub.CommandPattern.command;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StubbedScenarioTest {
  @Test
  void aStubAnswersAScenario(@TempDir Path folder) {
    Policy policy = Policy.builder().allowExecutable(Path.of("/bin/cat")).build();
    try (Replay replay = Replay.builder().environment(Map.of("HOME", folder.toString())).build()) {
      replay.stub(command("cat")).stdout("stubbed\n").hang();

      replay
          .runScenario(
              Scenario.of(
                  "stub",
                  RunSpec.of(policy, "/bin/cat"),
                  Step.of("type", Action.text("hello"), Assertion.screenContains("stubbed")),
                  Step.of("stop", Action.terminate())))
          .orThrow();

      assertThat(replay.calls().get(0).input().text()).isEqualTo("hello");
    }
  }
}
