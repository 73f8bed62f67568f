package dev.ccontrol.replay.baseline;

import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a baseline is run again and compared. Immutable. */
public final class BaselineOptions {
  /** Everything as the baseline's own scenario and policy say. */
  public static final BaselineOptions DEFAULT = new BaselineOptions();

  private boolean strict;
  private boolean requiresEvents;
  private boolean requiresChecksums;
  private @Nullable List<Comparison.Filter> filters;
  private @Nullable Scenario scenario;
  private @Nullable Policy policy;
  private List<String> commandLine = List.of();

  private BaselineOptions() {}

  private BaselineOptions with(Consumer<BaselineOptions> change) {
    var copy = new BaselineOptions();
    copy.strict = strict;
    copy.requiresEvents = requiresEvents;
    copy.requiresChecksums = requiresChecksums;
    copy.filters = filters;
    copy.scenario = scenario;
    copy.policy = policy;
    copy.commandLine = commandLine;
    change.accept(copy);
    return copy;
  }

  /** Applies no filters and no rules. Ids and times are still not compared. */
  public BaselineOptions withStrict(boolean on) {
    return with(copy -> copy.strict = on);
  }

  /** Replaces the policy's filters, and its {@code strict}. */
  public BaselineOptions withFilters(List<Comparison.Filter> chosen) {
    return with(copy -> copy.filters = List.copyOf(chosen));
  }

  /** Makes a baseline without {@code events.jsonl} a mismatch. */
  public BaselineOptions withEventsRequired(boolean on) {
    return with(copy -> copy.requiresEvents = on);
  }

  /** Makes a baseline without {@code checksums.json} a mismatch. */
  public BaselineOptions withChecksumsRequired(boolean on) {
    return with(copy -> copy.requiresChecksums = on);
  }

  /**
   * Takes the program, policy and steps from this scenario. That is needed if the baseline's are
   * masked, or assert snapshots.
   */
  public BaselineOptions withScenario(Scenario other) {
    return with(copy -> copy.scenario = other);
  }

  /** Runs under this policy, and compares by its rules, whatever any scenario says. */
  public BaselineOptions withPolicy(Policy other) {
    return with(copy -> copy.policy = other);
  }

  /** Runs this program, whatever any scenario says. */
  public BaselineOptions withCommand(String command, List<String> args) {
    return with(
        copy -> copy.commandLine = Stream.concat(Stream.of(command), args.stream()).toList());
  }

  /** Returns whether neither filters nor rules apply. */
  public boolean strict() {
    return strict;
  }

  /** Returns what replaces the policy's filters. */
  public Optional<List<Comparison.Filter>> filters() {
    return Optional.ofNullable(filters);
  }

  /** Returns whether the baseline must have events. */
  public boolean eventsRequired() {
    return requiresEvents;
  }

  /** Returns whether the baseline must have checksums. */
  public boolean checksumsRequired() {
    return requiresChecksums;
  }

  /** Returns what replaces the baseline's scenario. */
  public Optional<Scenario> scenario() {
    return Optional.ofNullable(scenario);
  }

  /** Returns what replaces the baseline's policy. */
  public Optional<Policy> policy() {
    return Optional.ofNullable(policy);
  }

  /** Returns the program and arguments that replace the baseline's; empty if none do. */
  public List<String> commandLine() {
    return commandLine;
  }
}
