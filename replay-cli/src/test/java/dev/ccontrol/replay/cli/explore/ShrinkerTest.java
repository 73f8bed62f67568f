package dev.ccontrol.replay.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.scenario.Action;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
  /**
   * Stands in for a program that hangs at "fire" after "open" and an "arm" with a negative number.
   */
  private static Optional<Finding> run(List<Action> inputs) {
    List<String> needed = List.of("open", "arm .*-.*", "fire");
    int met = 0;
    for (int i = 0; i < inputs.size(); i++) {
      met += Inputs.lineOf(inputs.get(i)).matches(needed.get(met)) ? 1 : 0;
      if (met == needed.size()) {
        return Optional.of(new Finding(Fault.HANG, inputs.subList(0, i + 1)));
      }
    }
    return Optional.empty();
  }

  private static Finding finding(String lines) {
    return new Finding(Fault.HANG, Stream.of(lines.split(",")).map(Inputs::line).toList());
  }

  @Test
  void onlyWhatTheFaultNeedsIsLeft() {
    var shrinker =
        new Shrinker(
            finding("a,fire,open,b,open,c,arm 1,arm x -2147483648 y,d,e,a,fire"),
            ShrinkerTest::run,
            () -> false);
    assertThat(shrinker.dropInputs()).isTrue();
    shrinker.shortenInputs();
    assertThat(shrinker.best()).isEqualTo(finding("open,arm -,fire"));
  }

  @Test
  void inputsThatUndoEachOtherGoTogether() {
    var shrinker =
        new Shrinker(
            finding("up,down,up,up,fire"),
            inputs -> {
              int height =
                  Collections.frequency(inputs, Inputs.line("up"))
                      - Collections.frequency(inputs, Inputs.line("down"));
              boolean fails = height == 2 && inputs.get(0).equals(Inputs.line("up"));
              return Optional.of(new Finding(Fault.HANG, inputs)).filter(unused -> fails);
            },
            () -> false);
    shrinker.dropInputs();
    assertThat(shrinker.best()).isEqualTo(finding("up,up,fire"));
  }

  @Test
  void aFaultThatDoesNotShowAgainIsToldAsSuch() {
    assertThat(new Shrinker(finding("a,b,fire"), ShrinkerTest::run, () -> false).dropInputs())
        .isFalse();
  }

  private static List<Action> shrunk(Action input, Predicate<Action> fails) {
    var shrinker =
        new Shrinker(
            new Finding(Fault.HANG, List.of(input)),
            inputs ->
                Optional.of(new Finding(Fault.HANG, inputs))
                    .filter(unused -> fails.test(inputs.get(0))),
            () -> false);
    shrinker.shortenInputs();
    return shrinker.best().inputs();
  }

  @Test
  void aFaultThatManyInputsBringAboutShrinksToOneOfThem() {
    assertThat(shrunk(Inputs.line("abc"), input -> !input.equals(Inputs.line(""))))
        .containsExactly(Inputs.line("_"));
    assertThat(shrunk(Inputs.line("set 123456789012"), input -> Inputs.lineOf(input).length() > 8))
        .containsExactly(Inputs.line("_".repeat(9)));
    assertThat(shrunk(Action.key("Shift+Tab"), Action.key("Z")::equals))
        .containsExactly(Action.key("Z"));
  }
}
