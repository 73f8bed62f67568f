package dev.ccontrol.replay.fs.internal.codec;

import static dev.ccontrol.replay.fs.internal.codec.Documents.decode;
import static dev.ccontrol.replay.fs.internal.codec.Documents.encode;
import static dev.ccontrol.replay.fs.internal.codec.Documents.validate;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.mode.Latency;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectsTest {
  private static Input input(String head, String input) {
    return decode("{" + head + ", exchanges: [{input: " + input + "}]}").last().input();
  }

  @Test
  void everyPythonTapeHoldsWhatWasRecorded() throws IOException {
    Path folder = Prerequisites.sharedData("tapes-python");
    JsonNode expected = new ObjectMapper().readTree(folder.resolve("expected.json").toFile());
    assertThat(expected.size()).isPositive();
    for (JsonNode each : expected) {
      String document = Files.readString(folder.resolve(each.get("file").asText()));
      Tape tape = decode(document);
      assertThat(tape.meta().program()).isEqualTo(each.get("program").asText());
      assertThat(tape.meta().args())
          .isEqualTo(each.get("args").valueStream().map(JsonNode::asText).toList());
      assertThat(tape.exchanges()).hasSize(each.get("steps").size() + 1);
      for (int i = 1; i < tape.exchanges().size(); i++) {
        JsonNode step = each.get("steps").get(i - 1);
        Exchange exchange = tape.exchanges().get(i);
        assertThat(((Input.Line) exchange.input()).text() + "\n")
            .isEqualTo(step.get("input").asText());
        assertThat(exchange.bytes(Channel.STDOUT).toArray())
            .asBase64Encoded()
            .isEqualTo(step.get("outputB64").asText());
      }
      assertThat(tape.last().exit()).isEqualTo(exit(each.get("exit")));
      assertThat(tape.notes()).isEmpty();
      assertThat(decode(encode(tape))).isEqualTo(tape);
      assertThat(validate(document))
          .singleElement()
          .asString()
          .startsWith("t.json5:1: fields are spelled in a foreign dialect")
          .contains("ccontrol tapes migrate");
      assertThat(validate(encode(tape))).isEmpty();
    }
  }

  private static ExitStatus exit(JsonNode exit) {
    if (exit.isNull()) {
      return null;
    }
    return exit.get("signal").isNull()
        ? ExitStatus.exited(exit.get("code").asInt())
        : ExitStatus.killedBy(Signal.withNumber(exit.get("signal").asInt()).orElseThrow());
  }

  @Test
  void theFirstPromptStandsInForTheStartUpOutput() throws IOException {
    String document =
        Files.readString(Prerequisites.sharedData("tapes-handwritten/sqlite-smoke.json5"));
    Tape tape = decode(document);
    assertThat(tape.formatVersion()).isZero();
    assertThat(tape.exchanges())
        .map(exchange -> exchange.bytes(Channel.STDOUT).text())
        .containsExactly("sqlite> ", "1\nsqlite> ");
    assertThat(tape.last().input()).isEqualTo(new Input.Line("select 1;", Echo.NONE));
    assertThat(validate(document)).isEmpty();
  }

  @Test
  void aHandWrittenTapeNeedsOnlyAProgramAndItsExchanges() {
    String document = "{meta: {program: 'bc'}, exchanges: [{input: {dataText: 'quit'}}]}";
    assertThat(decode(document))
        .isEqualTo(
            new Tape(
                0,
                TapeMeta.builder("bc").build(),
                Map.of(),
                List.of(Exchange.of(null), Exchange.of(new Input.Line("quit", Echo.NONE))),
                List.of()));
    assertThat(validate(document)).isEmpty();
  }

  @Test
  void numbersWhereTextBelongsKeepTheirSpellingAndFailOnlyTheSchema() {
    String document = "{meta: {program: 'seq',\n args: [1.10, 0x10, 1e3, true]}, exchanges: [{}]}";
    assertThat(decode(document).meta().args()).containsExactly("1.10", "0x10", "1e3", "true");
    assertThat(validate(document))
        .hasSize(4)
        .allMatch(problem -> problem.startsWith("t.json5:2: /meta/args/"));
  }

  @Test
  void rawTextWithOneNewlineIsALineOnlyInATapeWithoutAVersion() {
    String raw = "{kind: 'raw', dataText: 'go\\n'}";
    assertThat(input("meta: {program: 'a'}", raw)).isEqualTo(new Input.Line("go", Echo.NONE));
    assertThat(input("meta: {program: 'a'}", raw.replace("go", "g\\t")))
        .isInstanceOf(Input.Raw.class);
    assertThat(input("formatVersion: 1, meta: {program: 'a'}", raw)).isInstanceOf(Input.Raw.class);
  }

  @Test
  void aLinesEndIsDroppedButOnPipesACarriageReturnIsData() {
    String line = "{dataText: 'go\\r\\n'}";
    assertThat(input("meta: {program: 'a'}", line)).isEqualTo(new Input.Line("go", Echo.NONE));
    assertThat(input("meta: {program: 'a', kind: 'pipes'}", line))
        .isEqualTo(new Input.Line("go\r", Echo.NONE));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "signal: 15",
        "signal: 'SIGTERM'",
        "signal: 'term', code: 143",
        "code: null, signal: 15"
      })
  void aSignalIsReadByNameOrNumber(String exit) {
    assertThat(decode("{meta: {program: 'a'}, exchanges: [{exit: {" + exit + "}}]}").last().exit())
        .isEqualTo(ExitStatus.killedBy(Signal.TERM));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"7|7", "[1, 9]|1,9", "\"1,9\"|1,9", "\"recorded\"|recorded"})
  void latencyIsReadInEachFormAndWrittenBack(String written, String meant) {
    Tape tape = decode("{meta: {program: 'a', latency: " + written + "}, exchanges: [{}]}");
    assertThat(decode(encode(tape)).meta().latency()).isEqualTo(Latency.parse(meant));
  }

  @Test
  void aForeignRedactedFlagIsKept() {
    assertThat(encode(decode("{meta: {program: 'a', redacted: true}, exchanges: [{}]}")))
        .contains("redacted: true");
  }

  @Test
  void anEntryWithoutADelayNeverJumpsAheadOfTheOtherStream() {
    Tape tape =
        decode(
            "{meta: {program: 'a'}, exchanges: [{output: {chunks: [{dataText: 'a'}, {dataText: 'b'}, {stream: 'stderr', dataText: 'c'}, {dataText: 'd'}]}}]}");
    assertThat(tape.last().output())
        .map(chunk -> chunk.data().text())
        .containsExactly("ab", "c", "d");
  }
}
