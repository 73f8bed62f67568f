package dev.ccontrol.replay.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExploredProgramTest {
  @Test
  void noSecretOfTheRunIsKept() {
    Policy policy =
        Policy.DISPOSABLE.toBuilder()
            .setEnv("API_TOKEN", "k7Qw92xLp0aZ")
            .setEnv("MODE", "fast")
            .build();
    RunSpec run = RunSpec.of(policy, "db", "--password=hunter2hunter2", "main");
    try (Replay replay = Replay.builder().build()) {
      RunSpec hidden = replay.withoutSecrets(run);
      assertThat(hidden.args()).containsExactly("--password={{env:CCONTROL_SECRET_1}}", "main");
      assertThat(hidden.policy().env().set())
          .isEqualTo(Map.of("API_TOKEN", "{{env:CCONTROL_SECRET_2}}", "MODE", "fast"));
      assertThat(
              new ExploredProgram(replay, run, Duration.ZERO, () -> false)
                  .publicPart("BUG with k7Qw92xLp0aZ or hunter2hunter2"))
          .isEqualTo("BUG with ");
    }
  }

  @Test
  void aDefaultPasswordIsHiddenOnlyWhereItWasFound() {
    Policy policy = Policy.DISPOSABLE.toBuilder().setEnv("PGPASSWORD", "postgres").build();
    try (Replay replay = Replay.builder().build()) {
      RunSpec hidden =
          replay.withoutSecrets(RunSpec.of(policy, "db", "--password", "postgres", "postgres"));

      assertThat(hidden.args())
          .containsExactly("--password", "{{env:CCONTROL_SECRET_1}}", "postgres");
      assertThat(hidden.policy().env().set())
          .isEqualTo(Map.of("PGPASSWORD", "{{env:CCONTROL_SECRET_1}}"));
    }
  }
}
