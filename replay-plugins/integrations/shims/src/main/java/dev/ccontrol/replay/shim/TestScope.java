package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.shim.internal.runner.Presence;
import dev.ccontrol.replay.shim.internal.runner.RunningTest;
import dev.ccontrol.replay.spi.ShellWords;
import dev.ccontrol.replay.spi.SuiteMember;
import dev.ccontrol.replay.spi.shim.ReplayedRepositories;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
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
  public boolean isSetUp(String scope) {
    return presence.apply(scope) == Presence.SET_UP_LEFT_OUT;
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

  @Override
  public Optional<String> whyNotLive(Launch launch) {
    return ReplayedRepositories.whyNotLive(launch);
  }
}
