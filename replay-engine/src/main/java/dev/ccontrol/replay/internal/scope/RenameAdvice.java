package dev.ccontrol.replay.internal.scope;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.LaunchMatcher;
import dev.ccontrol.replay.internal.storage.ScopeIndex;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.internal.storage.TapeRepository;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.spi.ShellWords;
import dev.ccontrol.replay.text.TerminalText;
import java.util.List;
import java.util.function.Predicate;

/** Finds the tapes that a test left behind when it was renamed. */
final class RenameAdvice {
  private static final int MOST_SHOWN = 3;

  private RenameAdvice() {}

  /**
   * Returns a line for each other scope that begins with this call, and how to move its tapes. When
   * a file or class was renamed, all its tests may begin alike, so those with this test's own name
   * exclude the others.
   *
   * @param first the first call of a scope that has no tapes
   * @param leftBehind which scopes to look at
   */
  static List<String> linesFor(
      Call first, TapeRepository repository, Predicate<TapePlace> leftBehind) {
    String scope = requireNonNull(first.scope());
    ScopeIndex index = repository.cache().scopes();
    List<ScopeIndex.Stored> fitting =
        index.all().stream()
            .filter(other -> leftBehind.test(other.place()) && beginsWith(first, other, repository))
            .toList();
    List<ScopeIndex.Stored> sameName =
        fitting.stream()
            .filter(other -> lastPart(other.place().scope()).equals(lastPart(scope)))
            .toList();
    return (sameName.isEmpty() ? fitting : sameName)
        .stream()
            .limit(MOST_SHOWN)
            .map(
                other ->
                    "The tapes of %s would fit. If that was renamed, move its folder: ccontrol tapes move --tapes %s %s %s"
                        .formatted(
                            TerminalText.visible(other.place().scope()),
                            ShellWords.quote(repository.store().location()),
                            ShellWords.quote(other.place().folder()),
                            ShellWords.quote(index.folderOf(scope))))
            .toList();
  }

  private static String lastPart(String scope) {
    return scope.substring(scope.lastIndexOf('/') + 1);
  }

  private static boolean beginsWith(
      Call first, ScopeIndex.Stored other, TapeRepository repository) {
    ProgramTapes tapes =
        repository
            .cache()
            .asIfIn(requireNonNull(first.scope()), other, first.launch().programName());
    return new LaunchMatcher(first.twin(), tapes)
        .candidates().stream().anyMatch(each -> each.group().meta().after().isEmpty());
  }
}
