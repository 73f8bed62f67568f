package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.scenario.Action;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a program on planned inputs until the time is up, and shrinks and saves each new fault. */
final class Fuzzer {
  /** Is told how the search goes, on the thread that runs it. */
  interface Listener {
    void ran(FuzzRun run);

    void shrinking(Finding finding);

    /** Confirms and saves a finding, and returns false if it did not show again. */
    boolean found(Finding finding, boolean shrunk);
  }

  /** A search takes this part of the timeout for a hang. Only confirming one takes all of it. */
  private static final int QUICK_TIMEOUT_DIVISOR = 6;

  private final ExploredProgram target;
  private final InputPlanner planner;
  private final Listener listener;
  private final TimeBudget budget;
  private final List<Pattern> patterns;
  private final List<Finding> known = new ArrayList<>();
  private final Set<String> slowCommands = new HashSet<>();
  private final Map<Action, Boolean> quitting = new HashMap<>();

  Fuzzer(
      ExploredProgram target,
      InputPlanner planner,
      List<Pattern> patterns,
      TimeBudget budget,
      Listener listener) {
    this.target = target;
    this.planner = planner;
    this.patterns = new ArrayList<>(patterns);
    this.budget = budget;
    this.listener = listener;
  }

  void search(long maxRuns) {
    ExploredProgram searched = target.until(budget::endsSearch);
    for (long runs = 0; runs < maxRuns && !searched.stopped().getAsBoolean(); runs++) {
      List<Action> inputs = planner.next();
      FuzzRun run = run(searched, inputs, this::quickTimeout);
      int knownBefore = known.size();
      Finding finding = run.finding().orElse(null);
      if (finding != null && !pursue(finding) && finding.fault().kind() == Fault.Kind.HANG) {
        // The program was only slow. What comes next must be the same as on a faster machine.
        slowCommands.add(finding.lastCommand());
        run = run(searched, inputs, input -> target.timeout());
        run.finding().ifPresent(this::pursue);
      }
      listener.ran(run);
      boolean tookSeveral =
          known.size() > knownBefore && known.get(knownBefore).inputs().size() > 1;
      planner.learn(run, !tookSeveral);
    }
  }

  private FuzzRun run(
      ExploredProgram program, List<Action> inputs, Function<Action, Duration> timeout) {
    return FuzzRun.of(program, inputs, patterns, timeout, this::exitRequest);
  }

  /** The input before the last counts too, since a program may ask whether to quit. */
  private ExitRequest exitRequest(List<Action> sent) {
    Action last = sent.get(sent.size() - 1);
    return Stream.of(last, sent.get(Math.max(0, sent.size() - 2)))
        .map(ExitRequest::of)
        .filter(request -> request != ExitRequest.NONE)
        .findFirst()
        .orElseGet(
            () -> quits(Inputs.withoutArguments(last)) ? ExitRequest.COMMAND : ExitRequest.NONE);
  }

  /** Returns whether an input ends a new run with the exit code 0. */
  private boolean quits(Action input) {
    return quitting.computeIfAbsent(
        input,
        unused -> {
          ExitStatus exit = target.replyTo(input).exit();
          return exit != null && exit.success();
        });
  }

  private Duration quickTimeout(Action input) {
    return slowCommands.contains(Inputs.command(input))
        ? target.timeout()
        : target.timeout().dividedBy(QUICK_TIMEOUT_DIVISOR);
  }

  /** Returns whether a finding is real: known already, or confirmed now. */
  private boolean pursue(Finding finding) {
    if (isKnown(finding)) {
      return true;
    }
    listener.shrinking(finding);
    Duration toConfirm =
        finding.fault().kind() == Fault.Kind.HANG ? target.timeout() : Duration.ZERO;
    ExploredProgram shrunk = target.until(() -> budget.endsShrinking(toConfirm));
    var shrinker =
        new Shrinker(
            finding, inputs -> run(shrunk, inputs, this::quickTimeout).finding(), shrunk.stopped());
    if (!shrinker.dropInputs() && !shrunk.stopped().getAsBoolean()) {
      return false;
    }
    Finding fewer = shrinker.best();
    if (!isKnown(fewer)) {
      shrinker.shortenInputs();
    }
    Finding best = shrinker.best();
    boolean finished = !shrunk.stopped().getAsBoolean();
    // Only its shortest inputs can tell a fault from a known one that looks the same.
    if (!finished && known.stream().anyMatch(each -> each.fault().resembles(best.fault()))) {
      return true;
    }
    if (!isKnown(fewer) && !isKnown(best) && !listener.found(best, finished)) {
      return false;
    }
    known.addAll(List.of(best, fewer));
    if (best.fault().kind() == Fault.Kind.PATTERN) {
      patterns.removeIf(pattern -> pattern.pattern().equals(best.fault().place()));
    }
    return true;
  }

  private boolean isKnown(Finding finding) {
    return known.stream().anyMatch(finding::isSameFault);
  }
}
