package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.fake.FakePrograms;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A large input is stored in pieces, which a caller cannot notice. */
class LargeInputTest {
  private static final int MEBIBYTE = 1 << 20;
  private static final String TOKEN = "ghp_" + "a1B2c3".repeat(6);

  @TempDir Path temporary;

  @Test
  void oneLongLineWithASecretAtACutIsMaskedAndReplaysHoweverItIsWritten() throws IOException {
    var programs = new FakePrograms();
    programs.install("count", process -> process.println("" + process.readAll().length()));
    var folder = new TapeFolder(temporary, programs);
    Bytes input =
        Bytes.utf8(
            "x".repeat(2 * MEBIBYTE - 20) + " " + TOKEN + " " + "y".repeat(7 * MEBIBYTE) + "\n");
    try (Replay replay = folder.recording()) {
      assertThat(count(replay, input, 70_000)).isEqualTo(input.length() + "\n");
    }
    assertThat(folder.onlyText().contains("a1B2c3")).isFalse();
    try (Replay replay = folder.offline().build()) {
      assertThat(count(replay, input, input.length())).isEqualTo(input.length() + "\n");
      Bytes changed = input.slice(0, 5 * MEBIBYTE).concat(Bytes.utf8("z\n"));
      assertThatThrownBy(() -> count(replay, changed, 65_536))
          .isInstanceOf(TapeMissException.class);
    }
  }

  private static String count(Replay replay, Bytes input, int block) {
    try (Session session = replay.spawn(Launch.of("count").withPipes())) {
      for (int from = 0; from < input.length(); from += block) {
        session.send(input.slice(from, Math.min(from + block, input.length())));
      }
      session.sendEof();
      return session.expectEof(Duration.ofMinutes(1)).text();
    }
  }
}
