package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.options.StoreOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** {@code ccontrol fuzz}. */
@Command(
    header = "Send a program seeded input, and keep each crash or hang as a tape.",
    customSynopsis = "ccontrol fuzz [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "The program runs in the sandbox, in a scratch folder. Each fault is shrunk, confirmed, and saved as a tape and a scenario. Exits with 5 if it found one.",
    footer = {
      "  ccontrol fuzz ./calc",
      "  ccontrol fuzz --seed 7 --budget 2m --pattern 'BUG: .*' python3 repl.py"
    })
public final class FuzzCommand extends ExploreCommand {
  /** One finding, as {@code --json} prints it. */
  record Found(
      Fault.Kind kind,
      String symptom,
      String output,
      List<Action> inputs,
      boolean shrunk,
      String tape,
      Path scenario) {}

  record Report(long seed, long runs, long inputs, Duration duration, List<Found> findings) {}

  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);

  private final Arg<Long> seed =
      option(
          "--seed",
          "N",
          Long.class,
          "Send the same inputs as in another run with this seed. Default: a new one.");
  private final Arg<String> time =
      option(
              "--budget",
              "TIME",
              String.class,
              "Stop within this time, such as 20s or 5m, shrinking and confirming included. Default: 30s.")
          .byDefault("30s");
  private final Arg<Long> maxRuns =
      option(
              "--runs",
              "N",
              Long.class,
              "Stop after searching in this many runs of the program, if that is sooner.")
          .byDefault(Long.MAX_VALUE);
  private final Arg<List<Pattern>> patterns =
      repeated("--pattern", "REGEX", Pattern.class, "Also count output that matches as a fault.");
  private final Arg<Boolean> verbose =
      flag("-v", "List each run's inputs on stderr.").orNamed("--verbose");

  FuzzCommand() {
    include(new StoreOptions());
  }

  @Override
  int run(ExploredProgram target) {
    var budget = new TimeBudget(time("--budget", time.value()), System::nanoTime);
    if (maxRuns.value() < 1) {
      throw misuse("--runs needs a number above zero");
    }
    long chosen = seed.given() ? seed.value() : ThreadLocalRandom.current().nextInt(1_000_000);
    List<Tape> tapes = tapesOf(target);
    var prober = new Prober(target.until(() -> !budget.allows(Duration.ZERO)));
    requireReady(target, prober.start());
    err()
        .println(
            "fuzzing "
                + target.name()
                + " with --seed "
                + chosen
                + " for "
                + time.value()
                + (tapes.isEmpty()
                    ? ""
                    : ", and with the inputs of " + count(tapes.size(), "tape")));
    var progress = new Progress(budget);
    var saver = new FindingSaver(target, () -> builder().logLevel(LogLevel.SILENT));
    var planner = new InputPlanner(chosen, prober, tapes);
    if (tapes.isEmpty() && planner.lacksCommands()) {
      err()
          .println("it lists no commands, so record a session with ccontrol rec to lead it deeper");
    }
    new Fuzzer(target, planner, patterns.value(), budget, saver, progress).search(maxRuns.value());
    if (progress.inputs == 0 && progress.findings.isEmpty() && !target.isStopped()) {
      throw new ReplayException(
          ErrorCode.E_TIMEOUT, "the budget ran out before any input was tried; raise --budget");
    }
    if (json()) {
      out()
          .println(
              Adapters.json()
                  .compact(
                      new Report(
                          chosen,
                          progress.runs,
                          progress.inputs,
                          budget.elapsed(),
                          progress.findings)));
    } else {
      out().println(progress.tally() + " (--seed " + chosen + ")");
    }
    return progress.findings.isEmpty() ? 0 : ErrorCode.E_ASSERTION_FAILED.exitCode();
  }

  /**
   * Returns the program's tapes. Earlier findings are left out, so that they do not change what a
   * seed gives.
   */
  private List<Tape> tapesOf(ExploredProgram target) {
    try (Replay replay = builder().logLevel(LogLevel.SILENT).tapes().build()) {
      String subject = target.subject();
      return replay.tapes().list(List.of()).stream()
          .filter(listing -> !listing.partial() && isAbout(listing.meta(), subject))
          .map(listing -> replay.tapes().read(listing.id()))
          .toList();
    }
  }

  private static boolean isAbout(@Nullable TapeMeta meta, String subject) {
    return meta != null
        && !FindingSaver.TAG.equals(meta.tag())
        && Stream.concat(Stream.of(meta.program()), meta.args().stream())
            .anyMatch(word -> new File(word).getName().equals(subject));
  }

  private static void requireReady(ExploredProgram target, Reply start) {
    String output =
        start.screen().toString().isBlank()
            ? ""
            : ". Its screen:\n" + excerpt(start.screen().toString()).stripTrailing();
    if (start.exit() != null) {
      throw new ReplayException(
          ErrorCode.E_PROCESS_EXIT,
          target.name()
              + " ended with "
              + start.exit()
              + " before it took any input, so there is nothing to fuzz"
              + output);
    } else if (!start.ready()) {
      throw new ReplayException(
          ErrorCode.E_TIMEOUT,
          target.name()
              + " did not come to wait for input; if it is slow to start, raise --timeout and --budget"
              + output);
    }
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Prints the findings as they come, with the progress on stderr. */
  private final class Progress implements Fuzzer.Listener {
    private final TimeBudget budget;
    private final List<Found> findings = new ArrayList<>();
    private Duration nextReport = PROGRESS_INTERVAL;
    private long runs;
    private long inputs;

    Progress(TimeBudget budget) {
      this.budget = budget;
    }

    @Override
    public void ran(FuzzRun run) {
      runs++;
      inputs += run.sent().size();
      if (verbose.value()) {
        err().println("run " + runs + ": " + Inputs.describe(run.sent()));
      }
      if (budget.elapsed().compareTo(nextReport) > 0) {
        // A long search reports less and less often, so that its log stays short.
        nextReport =
            budget
                .elapsed()
                .plus(Collections.max(List.of(PROGRESS_INTERVAL, budget.elapsed().dividedBy(5))));
        note(tally());
      }
    }

    @Override
    public void shrinking(Finding finding) {
      note("looking into " + possible(finding));
    }

    @Override
    public void dropped(Finding finding, String reason) {
      note("dropped " + possible(finding) + ": " + reason);
    }

    private String possible(Finding finding) {
      return "a possible "
          + finding.fault().kind().name().toLowerCase(Locale.ROOT)
          + " after "
          + count(finding.inputs().size(), "input");
    }

    @Override
    public void found(Finding finding, boolean shrunk, FindingSaver.Saved saved) {
      Fault fault = finding.fault();
      findings.add(
          new Found(
              fault.kind(),
              fault.symptom(),
              fault.evidence(),
              finding.inputs(),
              shrunk,
              saved.tape(),
              saved.scenario()));
      if (!json()) {
        out().println(fault.headline());
        out().print(excerpt(fault.evidence()));
        out()
            .println(
                "  inputs:   "
                    + Inputs.describe(finding.inputs())
                    + (shrunk ? "" : " (there was no time to shrink this fully)"));
        out().println("  tape:     " + saved.tape());
        out().println("  scenario: " + saved.scenario());
      }
    }

    private void note(String text) {
      err().printf("%4ds  %s%n", budget.elapsed().toSeconds(), text);
    }

    String tally() {
      return count(findings.size(), "fault")
          + " in "
          + count(runs, "run")
          + " with "
          + count(inputs, "input");
    }
  }
}
