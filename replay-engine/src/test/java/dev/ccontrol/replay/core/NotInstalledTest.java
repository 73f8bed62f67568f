package dev.ccontrol.replay.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.fake.FakePrograms;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.mode.RecordMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotInstalledTest {
  @TempDir Path temporary;
  private final FakePrograms programs = new FakePrograms();
  private TapeFolder tapes;

  @BeforeEach
  void useAnEmptyFolder() {
    tapes = new TapeFolder(temporary, programs);
  }

  private static String run(ReplayBuilder builder, String... args) throws Exception {
    try (Replay replay = builder.build()) {
      var command = new ProcessBuilder("tool");
      command.command().addAll(List.of(args));
      Process process = replay.start(command);
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      process.waitFor();
      return output;
    }
  }

  private void install() {
    programs.install("tool", process -> process.print("here"));
  }

  @Test
  void startFailsOnReplayAsItDidLiveUntilTheProgramIsRecorded() throws Exception {
    assertThatThrownBy(() -> run(tapes.builder())).isInstanceOf(IOException.class);
    install();

    assertThatThrownBy(() -> run(tapes.offline()))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("tool was not found when tool/");

    run(tapes.builder().preset(Preset.RECORD));
    assertThat(tapes.files()).hasSize(1);
    assertThat(run(tapes.offline())).isEqualTo("here");
  }

  @Test
  void aMisspeltCommandIsNotSavedUnlessItsFailureIsWanted() throws Exception {
    assertThatThrownBy(() -> run(tapes.builder().preset(Preset.RECORD)))
        .isInstanceOf(IOException.class);
    try (Replay replay = tapes.builder().scope("s").build()) {
      assertThatThrownBy(() -> replay.spawn("tool")).isInstanceOf(LaunchException.class);
      replay.markFailed();
    }
    assertThat(tapes.files()).isEmpty();

    assertThatThrownBy(() -> run(tapes.builder().preset(Preset.RECORD).saveOnFailure(true)))
        .isInstanceOf(IOException.class);
    assertThat(tapes.files()).hasSize(1);
  }

  @Test
  void aMachineWithoutTheProgramNeitherReplacesNorJoinsItsTapes() throws Exception {
    install();
    run(tapes.builder());
    String before = tapes.onlyText();
    var bare = new FakePrograms();

    assertThatThrownBy(() -> run(tapes.builder().transport(bare).record(RecordMode.OVERWRITE)))
        .isInstanceOf(IOException.class);
    assertThatThrownBy(() -> run(tapes.builder().transport(bare), "other"))
        .isInstanceOf(IOException.class);

    assertThat(tapes.onlyText()).isEqualTo(before);
  }
}
