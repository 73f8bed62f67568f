package dev.ccontrol.replay.fs.internal.codec;

import static dev.ccontrol.replay.fs.internal.codec.Documents.decode;
import static dev.ccontrol.replay.fs.internal.codec.Documents.encode;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Note;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotesTest {
  private static final String ANNOTATED =
      """
      // head
      {
        formatVersion: 1,
        meta: {
          program: "demo", // trailing
          args: [
            /* first
               of two */
            "a",
            "b", // last
          ],
          pty: { rows: 1, cols: 2, dpi: 96 },
        },
        session: { flags: { "a/b~": 1 } },
        exchanges: [
          { output: { chunks: [] } },
          {
            pre: { prompt: "> ", why: "because" },
            input: { kind: "line", dataText: "go", by: "hand" },
            output: {
              chunks: [
                { delay_ms: 1, dataText: "one\\n" },
                { dataText: "two\\n" }, // about two
                { delay_ms: 0, dataText: "three\\n", input: 1 },
                // about four
                { delay_ms: 0, dataText: "four\\n", input: 2 },
              ],
            },
          },
          // { input: { kind: "eof" } },
        ],
        extra: {
          "a/b~": 1, // inside
        },
      }
      // foot
      """;

  @Test
  void commentsAndUnknownFieldsAreWrittenBackInPlace() {
    assertThat(encode(decode(ANNOTATED))).isEqualTo(ANNOTATED);
  }

  @Test
  void aCommentOnALineOfOutputStaysWithThatLine() {
    assertThat(encode(decode(ANNOTATED.replace("delay_ms: 0, ", "")))).isEqualTo(ANNOTATED);
  }

  @Test
  void notesOutliveMergedChunks() {
    Tape tape = decode(ANNOTATED);
    Exchange merged =
        tape.last()
            .withOutput(List.of(new Chunk(0, Channel.STDOUT, tape.last().bytes(Channel.STDOUT))));
    Tape again = decode(encode(tape.withExchanges(List.of(tape.exchanges().get(0), merged))));
    assertThat(again.notes()).hasSameSizeAs(tape.notes());
    assertThat(again.last().bytes(Channel.STDOUT).text()).isEqualTo("one\ntwo\nthree\nfour\n");
  }

  @Test
  void aFieldWhoseExchangeIsGoneNeverTakesOnAMeaning() {
    Tape tape = decode(ANNOTATED);
    Tape again = decode(encode(tape.withExchanges(tape.exchanges().subList(0, 1))));
    assertThat(again.exchanges()).containsExactly(Exchange.of(null));
    assertThat(again.notes())
        .hasSameSizeAs(tape.notes())
        .contains(
            new Note.Field("/exchanges/0", "input_2", 1L),
            new Note.Field("/exchanges/0", "input_3", 2L));
  }

  @Test
  void pathsCountTheStartUpExchangeThatWasInserted() {
    Tape tape = decode("{meta:{program:'a'},exchanges:[{input:{/* c */ type:'eof'},own:1}]}");
    assertThat(tape.notes())
        .containsExactly(
            new Note.Comment("/exchanges/1/input/kind", "/* c */", false),
            new Note.Field("/exchanges/1", "own", 1L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/* token=***/ rest */", "/* open", "// one\ncut: true, rest", "rest", "/*/", "/"})
  void aCommentThatWasEditedOutOfShapeStaysAComment(String text) {
    Tape tape = Documents.printing(Bytes.utf8("x"));
    String document =
        encode(tape.withNotes(List.of(new Note.Comment("/exchanges/0/output", text, false))));
    assertThat(document).contains(text.lines().toList());
    assertThat(decode(document).exchanges()).isEqualTo(tape.exchanges());
  }
}
