package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Among many tapes of one launch, the cached index picks those to read, and changes no answer. */
class ManyTapesTest {
  private static final String TAPE =
      """
      { formatVersion: 2, meta: { program: "ask", args: [], kind: "pty" }, exchanges: [
        { output: { chunks: [{ dataText: "> " }] } },
        { input: { dataText: "%s" }, output: { chunks: [{ dataText: "%s" }] }, exit: { code: %d } },
      ], misspelt: true }
      """;

  @TempDir Path temporary;
  private TapeFolder folder;

  @BeforeEach
  void writeTapesAndTheirIndex() throws IOException {
    folder = new TapeFolder(temporary);
    for (int i = 0; i < 120; i++) {
      write("t" + i, "question " + i + ";", "answer " + i, 0);
    }
    awaitIndex(2);
  }

  private void write(String name, String input, String output, int exit) throws IOException {
    folder.write("ask/" + name + ".json5", TAPE.formatted(input, output, exit));
  }

  /** A tape is indexed once the file system's clock has ticked after its last change. */
  private void awaitIndex(int tapesToRead) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    do {
      assertThat(ask("question 7;\r")).isEqualTo("answer 7");
    } while (tapesRead() > tapesToRead && System.nanoTime() < deadline);
    assertThat(tapesRead()).isEqualTo(tapesToRead);
  }

  /** Each tape that is read draws a warning for its unknown field. */
  private int tapesRead() {
    return folder.logged("unknown-field").size();
  }

  private String ask(String... writes) {
    folder.log.clear();
    try (Replay replay = folder.offline().build();
        Session session = replay.spawn("ask")) {
      session.expect("> ");
      for (String keys : writes) {
        session.send(keys);
      }
      return session.expectEof().text();
    }
  }

  @Test
  void aLineMatchesHoweverItIsTypedAndAMissShowsTheNearestOfAll() {
    assertThat(ask("question 93;\n")).isEqualTo("answer 93");
    assertThat(tapesRead()).isEqualTo(2);
    assertThat(ask("question 7", "\b", "93;\r")).endsWith("answer 93");
    assertThat(ask("question 7;\b\b93;\r")).isEqualTo("answer 93");
    assertThatThrownBy(() -> ask("question 93?\r"))
        .isInstanceOf(TapeMissException.class)
        .hasMessageContaining("t93.json5");
  }

  @Test
  void anEditedTapeAnswersAsItIsNowAndANewRivalIsAnAmbiguity() throws IOException {
    write("t93", "question 39!", "answer 39", 0);
    assertThat(ask("question 39!\r")).isEqualTo("answer 39");
    assertThatThrownBy(() -> ask("question 93;\r")).isInstanceOf(TapeMissException.class);

    write("rival", "question 50;", "refused", 1);
    assertThatThrownBy(() -> ask("question 50;\r"))
        .hasMessageContainingAll("rival.json5", "t50.json5");
    awaitIndex(2);
    assertThatThrownBy(() -> ask("question 50;\r"))
        .hasMessageContainingAll("rival.json5", "t50.json5");
  }

  @Test
  void anInputWithASecretIsFoundByWhatComesBeforeIt() throws IOException {
    write("t93", "login {{secret:1}}", "welcome", 0);
    awaitIndex(2);
    assertThat(ask("login hunter2\r")).isEqualTo("welcome");
    assertThat(tapesRead()).isEqualTo(2);
  }

  @Test
  void aTapeThatOnlyBeginsLikeTheInputDoesNotHideTheNearest() throws IOException {
    write("t5", "question", "which?", 0);
    awaitIndex(2);
    assertThatThrownBy(() -> ask("question 93?\r")).hasMessageContaining("t93.json5");

    write("t5", "{{cwd}}/file", "opened", 0);
    awaitIndex(3);
    assertThatThrownBy(() -> ask("question 93?\r")).hasMessageContaining("t93.json5");
  }

  @Test
  void aDroppedReportOfTheFocusHidesNoTape() throws IOException {
    write("t5", "{{secret:1}}?", "who?", 0);
    // On a tape in format 1, as on any at a person's terminal, such reports are dropped.
    folder.write(
        "ask/a.json5", TAPE.formatted("x", "y", 0).replace("formatVersion: 2", "formatVersion: 1"));
    awaitIndex(4);
    assertThat(ask("question 9\u001b[I3;\r")).isEqualTo("answer 93");
  }

  @Test
  void theIndexHoldsNoInput() throws IOException {
    try (Stream<Path> caches = Files.list(temporary.resolve("home/.cache/ccontrol/headers"))) {
      assertThat(Bytes.of(Files.readAllBytes(caches.findFirst().orElseThrow())).latin1())
          .contains("t93.json5")
          .doesNotContain("question");
    }
  }
}
