package dev.ccontrol.replay.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisposablePolicyTest {
  @TempDir Path project;

  @BeforeEach
  void requireSandbox() {
    Prerequisites.program("bwrap");
  }

  private RunResult sh(Policy policy, String script) {
    try (Replay replay = Scripts.quiet().build()) {
      return replay.runExec(RunSpec.of(policy, "/bin/sh", "-c", script).withCwd(project));
    }
  }

  @Test
  void theProgramSeesTheWorkingFolderButChangesOnlyACopy() throws IOException {
    Files.writeString(project.resolve("top"), "old\n");
    Files.writeString(Files.createDirectory(project.resolve("sub")).resolve("deep"), "deep\n");
    String script =
        "exec 2>/dev/null; echo new >> top; echo made > made; echo tmp > /tmp/made; echo x > sub/deep;"
            + " echo x > '"
            + project
            + "/top'; cat top made /tmp/made sub/deep; rm -rf ./* '"
            + project
            + "'";
    for (int run = 0; run < 2; run++) {
      assertThat(sh(Policy.DISPOSABLE, script).finalObservation().screen())
          .hasToString("old\nnew\nmade\ntmp\ndeep");
    }
    assertThat(project.toFile().list()).containsExactlyInAnyOrder("top", "sub");
    assertThat(project.resolve("top")).hasContent("old");
    assertThat(project.resolve("sub/deep")).hasContent("deep");
  }

  /** Each script goes only a little past its limit, so that a broken guard does no harm. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "for i in $(seq 140); do setsid sleep 20 & done; wait",
        "fallocate -l 70M a; fallocate -l 70M /tmp/b; sleep 20",
        "dd if=/dev/zero bs=1100M count=1 | sleep 20"
      })
  void aProgramThatTakesTooMuchIsKilled(String script) {
    assertThat(sh(Policy.DISPOSABLE, script).exit().code()).isEqualTo(128 + Signal.KILL.number());
  }

  @Test
  void theProgramCannotSignalAProcessOutside() throws IOException {
    Process outside = new ProcessBuilder("sleep", "60").start();
    try {
      assertThat(sh(Policy.DISPOSABLE, "kill -KILL " + outside.pid()).passed()).isFalse();
      assertThat(outside.isAlive()).isTrue();
    } finally {
      outside.destroy();
    }
  }

  @Test
  void itNeverRunsWithoutTheSandbox() {
    Policy unconfined =
        Policy.DISPOSABLE.toBuilder()
            .isolation(Policy.Isolation.NONE)
            .acknowledge(Policy.Risk.values())
            .build();
    assertThat(sh(unconfined, "true").error().code()).isEqualTo(ErrorCode.E_POLICY_DENIED);
  }
}
