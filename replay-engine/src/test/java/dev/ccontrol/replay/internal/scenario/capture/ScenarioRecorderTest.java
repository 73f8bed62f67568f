package dev.ccontrol.replay.internal.scenario.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.fake.FakeAdapter;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.text.Bytes;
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

  private final class IdleTerminal implements Console, Console.Attachment {
    @Override
    public Optional<TerminalSize> terminal() {
      return Optional.of(TerminalSize.DEFAULT);
    }

    @Override
    public Attachment attach(boolean rawKeys, Events events) {
      return this;
    }

    @Override
    public Bytes read(int max) {
      return Bytes.EMPTY;
    }

    @Override
    public boolean write(Channel channel, Bytes data) {
      return true;
    }

    @Override
    public boolean outputClosed() {
      return false;
    }

    @Override
    public void close() {
      writtenInTime = Files.exists(folder.resolve("hi.yaml"));
    }
  }
}
