package dev.ccontrol.replay.shim;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.shim.internal.runner.Presence;
import dev.ccontrol.replay.shim.internal.runner.RunningTest;
import dev.ccontrol.replay.spi.ShellWords;
import dev.ccontrol.replay.spi.SuiteMember;
import dev.ccontrol.replay.text.TerminalText;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the engine asks about a test of the run.
 *
 * @param run the run's scope, which knows the secrets to keep out of advice
 * @param options null where the caller of the shims has not described a suite
 * @param presence what is known of the test of a stored scope
 */
record TestScope(
    RunningTest test,
    Replay run,
    @Nullable SuiteOptions options,
    Function<String, Presence> presence)
    implements SuiteMember {

  @Override
  public String name() {
    return test.name();
  }

  @Override
  public Optional<String> sharedBy() {
    return Optional.ofNullable(test.sharedBy());
  }

  @Override
  public Outcome outcome() {
    return test.outcome().get();
  }

  @Override
  public boolean recordsAgain() {
    String only = options == null ? null : options.recordOnly();
    return only != null && (only.equals(name()) || sharedBy().filter(only::startsWith).isPresent());
  }

  @Override
  public boolean isGone(String scope) {
    return presence.apply(scope) == Presence.GONE;
  }

  @Override
  public String howToRecord() {
    String what =
        (test.sharedBy() == null ? "the test " : "the shared set-up ")
            + TerminalText.visible(masked(List.of(name())).get(0));
    if (options == null) {
      return "The call belongs to " + what + ". To record it, use the record mode overwrite.";
    }
    Optional<List<String>> alone = test.alone().get();
    var words = new ArrayList<>(options.starter());
    words.addAll(
        alone.isPresent() ? List.of("--record", "overwrite") : List.of("--record-only", name()));
    words.add("--");
    words.addAll(alone.orElse(options.command()));
    return (test.note()
            + "\nThe call belongs to "
            + what
            + ". To record only that:\n  "
            + ShellWords.join(masked(words)))
        .strip();
  }

  private List<String> masked(List<String> words) {
    List<String> stored = run.storedArgs(Launch.of("ccontrol", words));
    return IntStream.range(0, words.size())
        .mapToObj(
            i ->
                stored.get(i).contains("{{secret:")
                    ? stored.get(i).replaceAll("\\{\\{secret:[^}]*}}", "***")
                    : words.get(i))
        .toList();
  }

  /**
   * A replay makes a repository's {@code .git} folder and leaves it empty. git would go on to the
   * one above it.
   */
  @Override
  public Optional<String> whyNotLive(Launch launch) {
    Path cwd = requireNonNull(launch.cwd());
    return Stream.of(List.of("."), launch.args(), launch.env().values())
        .flatMap(Collection::stream)
        .map(word -> word.replaceFirst("^--?[\\w-]+=|^file://", ""))
        .map(word -> word.startsWith("/") ? new File(word) : new File(cwd.toFile(), word))
        .filter(File::exists)
        .flatMap(file -> nearestGit(file.toPath().normalize().toFile()).stream())
        .filter(git -> Arrays.equals(git.list(), new String[0]))
        .findFirst()
        .map(
            git ->
                "The repository "
                    + git.getParent()
                    + " was made by a fixture that was only replayed. Its .git folder is empty, so this call cannot run for real.");
  }

  private static Optional<File> nearestGit(File start) {
    return Stream.iterate(start, Objects::nonNull, File::getParentFile)
        .map(folder -> new File(folder, ".git"))
        .filter(File::exists)
        .findFirst();
  }
}
