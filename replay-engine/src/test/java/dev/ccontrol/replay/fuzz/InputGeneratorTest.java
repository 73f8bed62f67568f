package dev.ccontrol.replay.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.internal.terminal.KeyModes;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InputGeneratorTest {
  private static List<Action> inputs(InputGenerator generator, int runs) {
    return Stream.generate(generator::next).limit(runs).flatMap(List::stream).toList();
  }

  private static String spelled(Action input) {
    return input instanceof Action.Text text
        ? text.text()
        : input instanceof Action.Key key
            ? key.key()
            : ((Action.Resize) input).size().rows() + "x" + ((Action.Resize) input).size().cols();
  }

  @Test
  void aSeedGivesTheSameInputsEverywhere() {
    // The first output of SplitMix64 for the seed 0 is 0xe220a8397b1dcdaf.
    assertThat(new SeededRandom(0).below(1 << 30)).isEqualTo(0x7b1dcdaf & ((1 << 30) - 1));
    IntFunction<String> all =
        seed ->
            inputs(
                    new InputGenerator(seed).addLines("push 1", "pop").addKeys("j").addWords("top"),
                    20)
                .stream()
                .map(InputGeneratorTest::spelled)
                .collect(Collectors.joining("|"));
    assertThat(all.apply(42).hashCode())
        .isEqualTo(-807764197)
        .isNotEqualTo(all.apply(43).hashCode());
  }

  @Test
  void everyOrderOfThreeCommandsComesSoon() {
    List<String> keys = List.of("a", "b", "c", "d", "e", "f");
    String sent =
        inputs(new InputGenerator(1).addKeys(keys.toArray(String[]::new)), 14).stream()
            .map(InputGeneratorTest::spelled)
            .collect(Collectors.joining(" "));
    for (String first : keys) {
      for (String second : keys) {
        keys.forEach(third -> assertThat(sent).contains(first + " " + second + " " + third));
      }
    }
  }

  @Test
  void edgeValuesComeAsArgumentsAndAsAnswersAndWordsAsLines() {
    assertThat(inputs(new InputGenerator(1).addLines("guess").addWords("secret"), 2))
        .contains(Action.text("guess -1\r"), Action.text("secret\r"))
        .containsSequence(Action.text("guess\r"), Action.text("-1\r"));
  }

  @Test
  void aTapeIsSentAsItIsAndWithOtherArguments() {
    Tape tape =
        Tape.of(
            TapeMeta.builder("box").build(),
            List.of(
                Exchange.of(null),
                Exchange.of(new Input.Line("open box", Echo.FULL)),
                Exchange.of(new Input.Line("put 5 kg", Echo.FULL)),
                Exchange.of(new Input.Raw(Bytes.utf8("j\023\033[A"), Echo.NONE))));
    assertThat(inputs(new InputGenerator(1).addTape(tape), 10))
        .containsSequence(
            Action.text("open box\r"),
            Action.text("put 5 kg\r"),
            Action.key("j"),
            Action.text("\033[A"))
        .containsSequence(Action.text("open box\r"), Action.text("put -1 kg\r"));
  }

  @Test
  void whatWasPipedToAProgramIsSentInLines() {
    Tape tape =
        Tape.of(
            TapeMeta.builder("box").kind(TapeKind.PIPES).build(),
            List.of(
                Exchange.of(null),
                Exchange.of(new Input.Raw(Bytes.utf8("open\r\nput\0235\nshut"), Echo.NONE))));
    assertThat(TapeInputs.of(tape))
        .containsExactly(Action.text("open\r"), Action.text("put 5\r"), Action.text("shut\r"));
  }

  @Test
  void everyInputCanBeSentAndNoneStopsTheTerminal() {
    for (Action input :
        inputs(new InputGenerator(7).addLines("say " + "😀".repeat(700)).addKeys("q"), 100)) {
      if (!(input instanceof Action.Resize)) {
        Bytes sent =
            input instanceof Action.Key key
                ? Keys.encode(key.key(), KeyModes.INITIAL)
                : Bytes.utf8(spelled(input));
        assertThat(sent.length()).isLessThan(4096);
        assertThat(sent.text()).doesNotContain("\023", "\032", "\034");
      }
    }
  }

  @Test
  void onlyAnEscapeSequenceHasParts() {
    assertThat(InputGenerator.partsOf(Action.key("Up")))
        .containsExactly(Action.key("Escape"), Action.key("["), Action.key("A"));
    assertThat(List.of(Action.key("Escape"), Action.key("x"), Action.text("\033[A")))
        .allSatisfy(input -> assertThat(InputGenerator.partsOf(input)).isEmpty());
  }
}
