package dev.ccontrol.replay.shim.internal.runner;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The command of a run, where it starts a test runner itself rather than through a script. */
final class RunnerCommand {
  /**
   * What may stand just before a runner's name, as in {@code python -m pytest} and {@code npx
   * bats}.
   */
  private static final Set<String> STARTERS = Set.of("-m", "run", "exec", "npx", "env");

  private final List<String> words;
  private final int runner;
  private final Path project;

  RunnerCommand(List<String> words, Pattern runnerName, Path project) {
    this.words = words;
    this.project = project;
    this.runner =
        IntStream.range(0, words.size())
            .filter(i -> i == 0 || STARTERS.contains(words.get(i - 1)))
            .filter(
                i ->
                    runnerName
                        .matcher(words.get(i).substring(words.get(i).lastIndexOf('/') + 1))
                        .matches())
            .findFirst()
            .orElse(-1);
  }

  boolean startsRunner() {
    return runner >= 0;
  }

  /** Returns the command as it is, if it starts the runner. */
  Optional<List<String>> whole() {
    return startsRunner() ? Optional.of(words) : Optional.empty();
  }

  /**
   * Returns the runner's arguments that name a file or folder, or a test in one.
   *
   * @param takingValues the options whose values may look like those
   */
  List<String> pathsAmongArguments(Set<String> takingValues) {
    return IntStream.range(runner + 1, startsRunner() ? words.size() : 0)
        .filter(i -> !takingValues.contains(words.get(i - 1)))
        .mapToObj(words::get)
        .filter(word -> !word.isEmpty() && Files.exists(project.resolve(word.split("::", -1)[0])))
        .toList();
  }

  /**
   * Returns the command with a selection in place of its operands. Empty if one of them is not in
   * the command, as when it comes from a file of settings.
   */
  Optional<List<String>> selecting(
      List<String> selection, List<String> operands, Set<String> takingValues) {
    if (!startsRunner()) {
      return Optional.empty();
    }
    var changed = new ArrayList<>(words);
    var left = new ArrayList<>(operands);
    for (int i = words.size() - 1; i > runner; i--) {
      if (!takingValues.contains(words.get(i - 1)) && left.remove(words.get(i))) {
        changed.remove(i);
      }
    }
    changed.addAll(selection);
    return left.isEmpty() ? Optional.of(changed) : Optional.empty();
  }
}
