package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.scenario.Action;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Runs a program on planned inputs until the time is up, and shrinks and saves each new fault. */
final class Fuzzer {
  /** Is told how the search goes, on the thread that runs it. */
  interface Listener {
    void ran(FuzzRun run);

    void shrinking(Finding finding);

    /** A possible fault is not saved, for this reason. */
    void dropped(Finding finding, String reason);

    void found(Finding finding, boolean shrunk, FindingSaver.Saved saved);
  }

  /** A search takes this part of the timeout for a hang. Only confirming one takes all of it. */
  private static final int QUICK_TIMEOUT_DIVISOR = 6;

  private static final Duration TIME_TO_POLL = Duration.ofMillis(150);

  private final ExploredProgram target;
  private final InputPlanner planner;
  private final FindingSaver saver;
  private final Listener listener;
  private final TimeBudget budget;
  private final List<Pattern> patterns;
  private final List<Finding> known = new ArrayList<>();
  private final Set<String> slowCommands = new HashSet<>();
  private final Map<Action, Boolean> quitting = new HashMap<>();

  /** How long the latest run with a fault took, which is what repeating it will take. */
  private Duration faultyRun = Duration.ZERO;

  Fuzzer(
      ExploredProgram target,
      InputPlanner planner,
      List<Pattern> patterns,
      TimeBudget budget,
      FindingSaver saver,
      Listener listener) {
    this.saver = saver;
    this.target = target;
    this.planner = planner;
    this.patterns = new ArrayList<>(patterns);
    this.budget = budget;
    this.listener = listener;
  }

  void search(long maxRuns) {
    for (long runs = 0; runs < maxRuns; runs++) {
      ExploredProgram searched = target.until(budget.endOfSearch());
      if (searched.isStopped()) {
        return;
      }
      List<Action> inputs = planner.next();
      FuzzRun run = run(searched, inputs, this::quickTimeout);
      int knownBefore = known.size();
      Finding finding = run.finding().orElse(null);
      if (finding != null && !pursue(finding) && finding.fault().kind() == Fault.Kind.HANG) {
        // The program was only slow. What comes next must be the same as on a faster machine.
        slowCommands.add(finding.lastCommand());
        run = run(target.until(budget.endOfSearch()), inputs, input -> target.timeout());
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
    Duration began = budget.elapsed();
    try (Trial trial = program.start()) {
      FuzzRun run =
          FuzzRun.of(
              trial,
              inputs,
              patterns,
              input -> send(trial, input, timeout.apply(input)),
              this::exitRequest);
      if (run.finding().isPresent()) {
        faultyRun = budget.elapsed().minus(began);
      }
      return run;
    }
  }

  /**
   * A program that has gone over to polling for keys looks busy, but takes the next one. The run
   * that is recorded does without this test, since its tape must hold only the finding's inputs.
   */
  private static Reply send(Trial trial, Action input, Duration timeout) {
    Reply reply = trial.send(input, timeout);
    if (reply.state() != Reply.State.BUSY) {
      return reply;
    }
    // Output that came before the test, such as a slow crash's traceback, belongs to the reply.
    return trial.send(Inputs.ENTER, TIME_TO_POLL).after(reply);
  }

  private ExitRequest exitRequest(Action input) {
    ExitRequest usual = ExitRequest.of(input);
    return usual == ExitRequest.NONE && quits(Inputs.withoutArguments(input))
        ? ExitRequest.COMMAND
        : usual;
  }

  /** Returns whether an input ends a new run with the exit code 0. */
  private boolean quits(Action input) {
    return quitting.computeIfAbsent(
        input,
        unused -> {
          ExitStatus exit = target.until(() -> !budget.allows(Duration.ZERO)).replyTo(input).exit();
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
    // A search has seen only the beginning of a hang, and confirming it takes the whole timeout.
    boolean hang = finding.fault().kind() == Fault.Kind.HANG;
    Duration wait = hang ? target.timeout() : Duration.ZERO;
    if (hang && !budget.allows(faultyRun.plus(wait))) {
      listener.dropped(finding, "the budget leaves no time to confirm it");
      return false;
    }
    listener.shrinking(finding);
    ExploredProgram shrunk = target.until(() -> !budget.allows(faultyRun.plus(wait)));
    var shrinker =
        new Shrinker(
            finding, inputs -> run(shrunk, inputs, this::quickTimeout).finding(), shrunk.stopped());
    if (!shrinker.dropInputs() && !shrunk.isStopped()) {
      listener.dropped(finding, "it did not happen again");
      return false;
    }
    Finding fewer = shrinker.best();
    if (!isKnown(fewer)) {
      shrinker.shortenInputs();
    }
    Finding best = shrinker.best();
    boolean finished = !shrunk.isStopped();
    // Only its shortest inputs can tell a fault from a known one that looks the same.
    if (!finished && known.stream().anyMatch(each -> each.fault().resembles(best.fault()))) {
      return true;
    }
    if (!isKnown(fewer) && !isKnown(best) && !confirm(best, finished)) {
      return false;
    }
    known.addAll(List.of(best, fewer));
    if (best.fault().kind() == Fault.Kind.PATTERN) {
      patterns.removeIf(pattern -> pattern.pattern().equals(best.fault().place()));
    }
    return true;
  }

  private boolean confirm(Finding finding, boolean shrunk) {
    Optional<FindingSaver.Saved> saved =
        saver.save(
            finding,
            trial ->
                FuzzRun.of(
                    trial,
                    finding.inputs(),
                    patterns,
                    input -> trial.send(input, target.timeout()),
                    this::exitRequest));
    saved.ifPresentOrElse(
        where -> listener.found(finding, shrunk, where),
        () -> listener.dropped(finding, "it did not happen again"));
    return saved.isPresent();
  }

  private boolean isKnown(Finding finding) {
    return known.stream().anyMatch(finding::isSameFault);
  }
}
