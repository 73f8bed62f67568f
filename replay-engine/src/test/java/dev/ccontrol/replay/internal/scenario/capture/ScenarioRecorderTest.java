package dev.ccontrol.replay.internal.scenario.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.fake.FakeAdapter;
import dev.ccontrol.replay.fake.IdleConsole;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioRecorderTest {
  @TempDir Path folder;
  private boolean writtenInTime;

  @AfterEach
  void removeConsole() {
    FakeAdapter.CONSOLE.remove();
  }

  @Test
  void theScenarioIsWrittenWhileTheConsoleStillCatchesSignals() {
    FakeAdapter.CONSOLE.set(new IdleTerminal());
    Policy policy =
        Policy.DEFAULT.toBuilder()
            .isolation(Policy.Isolation.NONE)
            .acknowledge(Policy.Risk.NO_SANDBOX, Policy.Risk.NETWORK)
            .build();

    try (Replay replay = Replay.builder().environment(Map.of()).build()) {
      replay.recordScenario(RunSpec.of(policy, "echo", "hi"), folder.resolve("hi.yaml"), false);
    }

    assertThat(writtenInTime).isTrue();
  }

  private final class IdleTerminal extends IdleConsole {
    @Override
    public Optional<TerminalSize> terminal() {
      return Optional.of(TerminalSize.DEFAULT);
    }

    @Override
    public void close() {
      writtenInTime = Files.exists(folder.resolve("hi.yaml"));
    }
  }
}
