package dev.ccontrol.replay.cli.explore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.fuzz.InputGenerator;
import dev.ccontrol.replay.scenario.Action;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Shortens a finding for as long as the same fault still shows. */
final class Shrinker {
  private static final Pattern WORDS = Pattern.compile(" ?[^ ]+| ");

  /** A short word stays whole, since each letter would cost a run, and a command needs them all. */
  private static final Pattern CHARACTERS =
      Pattern.compile("\\b(?!(.)\\1\\1)[A-Za-z]{2,12}\\b|\\X");

  private static final int MAX_TRIES_FOR_A_LINE = 60;

  private final Function<List<Action>, Optional<Finding>> runner;
  private final BooleanSupplier outOfTime;
  private final Set<List<Action>> tried = new HashSet<>();
  private Finding best;
  private boolean reproduced;

  /** The runner sends inputs to a new run, and returns what went wrong. */
  Shrinker(
      Finding finding,
      Function<List<Action>, Optional<Finding>> runner,
      BooleanSupplier outOfTime) {
    this.best = finding;
    this.runner = runner;
    this.outOfTime = outOfTime;
  }

  Finding best() {
    return best;
  }

  /** Leaves out every input that is not needed. Returns false if the fault did not show again. */
  boolean dropInputs() {
    // Most faults need only the last few inputs, and a try that fails costs less than a hang.
    List<Action> all = best.inputs();
    for (int count = 1; !reproduced && count < 2 * all.size(); count *= 2) {
      accept(all.subList(Math.max(0, all.size() - count), all.size()));
    }
    if (reproduced) {
      for (int size = Integer.MAX_VALUE; best.inputs().size() < size; ) {
        size = best.inputs().size();
        dropRuns(() -> best.inputs(), this::accept, 1);
      }
    }
    return reproduced || all.isEmpty();
  }

  /**
   * Makes each input plainer, and leaves out the words and characters that a line does not need.
   */
  void shortenInputs() {
    for (int i = 0; i < best.inputs().size(); i++) {
      int index = i;
      for (Action other : plainer(best.inputs().get(index))) {
        if (accept(with(index, other))) {
          break;
        }
      }
      int limit = tried.size() + MAX_TRIES_FOR_A_LINE;
      for (Pattern piece : List.of(WORDS, CHARACTERS)) {
        dropRuns(
            () -> pieces(index, piece),
            pieces ->
                tried.size() < limit && accept(with(index, Inputs.line(String.join("", pieces)))),
            0);
      }
    }
    dropRuns(() -> best.inputs(), this::accept, 1);
  }

  /**
   * Returns what may do in an input's place. A fault that any word, any long line or a part of a
   * key brings about then always shrinks to the same inputs, and so is reported once.
   */
  private static List<Action> plainer(Action input) {
    String line = Inputs.lineOf(input);
    if (line != null) {
      return line.isEmpty()
          ? List.of()
          : List.of(
              Inputs.ANY_LINE,
              Inputs.line("_".repeat(line.getBytes(UTF_8).length)),
              Inputs.line(line.replaceFirst("^\\S+ ", "_ ")));
    }
    return input instanceof Action.Resize
        ? List.of()
        : Stream.concat(Stream.of(Inputs.ANY_KEY), InputGenerator.partsOf(input).stream()).toList();
  }

  private List<String> pieces(int index, Pattern piece) {
    String line = index < best.inputs().size() ? Inputs.lineOf(best.inputs().get(index)) : null;
    return line == null
        ? List.of()
        : piece.matcher(line).results().map(match -> match.group()).toList();
  }

  private List<Action> with(int index, Action input) {
    var inputs = new ArrayList<>(best.inputs());
    inputs.set(index, input);
    return inputs;
  }

  /**
   * Tries a list without each half, then each quarter and so on, sparing its last {@code kept}
   * items.
   */
  private <T> void dropRuns(Supplier<List<T>> current, Predicate<List<T>> accepts, int kept) {
    for (int length = Integer.highestOneBit(current.get().size()); length > 0; length /= 2) {
      for (int from = 0; from < current.get().size() - kept && !outOfTime.getAsBoolean(); ) {
        var shorter = new ArrayList<>(current.get());
        shorter.subList(from, Math.min(from + length, shorter.size() - kept)).clear();
        // Every pair is tried, since a push and its pop can only go together.
        int step = length == 2 ? 1 : length;
        from += accepts.test(shorter) ? 0 : step;
      }
    }
  }

  private boolean accept(List<Action> inputs) {
    if (outOfTime.getAsBoolean()
        || (reproduced && inputs.equals(best.inputs()))
        || !tried.add(List.copyOf(inputs))) {
      return false;
    }
    Optional<Finding> found =
        runner.apply(inputs).filter(each -> each.fault().resembles(best.fault()));
    best = found.orElse(best);
    reproduced |= found.isPresent();
    return found.isPresent();
  }
}
