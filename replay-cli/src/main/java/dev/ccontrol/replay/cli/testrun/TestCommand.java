package dev.ccontrol.replay.cli.testrun;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.command.ErrorMessages;
import dev.ccontrol.replay.cli.harness.ColorMode;
import dev.ccontrol.replay.cli.harness.PolicyFlags;
import dev.ccontrol.replay.cli.options.ReplayOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.log.LogEvent;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.spi.ScratchFolders;
import dev.ccontrol.replay.text.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import picocli.CommandLine.Command;

/** {@code ccontrol test}. */
@Command(
    header = "Run folders of scenarios in parallel, and check their snapshots.",
    customSynopsis = "ccontrol test [OPTIONS] PATH...",
    description =
        "Exits with 5 if a test fails, and with 12 if there is none. Uses tapes only if asked to; each scenario then has its own.",
    footer = {
      "  ccontrol test tests                      run every scenario below tests",
      "  ccontrol test --update --filter menu tests   accept the new screens of some",
      "  ccontrol test --tapes tapes --junit out.xml tests"
    })
public final class TestCommand extends CliCommand {
  private static final long SECONDS_TO_CLEAN_UP = 10;

  private final Arg<List<String>> paths =
      operands(
              "PATH",
              "A scenario, or a folder with scenarios whose extension is yaml, yml or json. Hidden files, node_modules and links to folders are left out.")
          .required();
  private final Arg<List<String>> filters =
      repeated(
          "--filter",
          "REGEX",
          String.class,
          "Run only scenarios in whose path or name this is found.");
  private final Arg<Integer> jobs =
      option(
              "-j",
              "N",
              Integer.class,
              "Run this many at once. Default: one for each core, and at least 2.")
          .orNamed("--jobs");
  private final Arg<Boolean> update =
      flag("--update", "Replace the snapshots that no longer match. Default: CCONTROL_UPDATE.");
  private final Arg<Path> junit =
      option("--junit", "FILE", Path.class, "Also write the results as JUnit XML.");
  private final Arg<Path> artifacts =
      option(
              "--artifacts",
              "DIR",
              Path.class,
              "Where each failure leaves its artifacts, its trace and a picture of its screen, whatever its policy says. Default: test-results.")
          .byDefault(Path.of("test-results"));
  private final Arg<ColorMode> colors =
      option(
              "--color",
              "WHEN",
              ColorMode.class,
              "auto (the default, which honours NO_COLOR), always or never.")
          .byDefault(ColorMode.AUTO);
  private final Arg<Path> policyFile =
      option("--policy", "FILE", Path.class, "Use this policy instead of each scenario's own.");
  private final PolicyFlags flags = include(new PolicyFlags());
  private final ReplayOptions replayOptions = include(new ReplayOptions());

  TestCommand() {}

  @Override
  protected int run() throws IOException {
    if (jobs.given() && jobs.value() < 1) {
      throw misuse("--jobs must be 1 or more");
    }
    var finder = new TestFinder(Adapters.scenarios());
    for (String path : paths.value()) {
      finder.search(Path.of(path));
    }
    for (Path file : finder.passedOver()) {
      replayOptions
          .logging()
          .warn("not-a-scenario", file + " has neither run nor steps, and is left out", err());
    }
    List<TestFile> tests = selected(finder.tests());
    var watch = new SnapshotWatch(finder.tests());
    ScratchFolders folders = Adapters.scratchFolders();
    var results = new ResultFolders(artifacts.value(), folders);
    OutputPath xml = junit.given() ? OutputPath.of(junit.value()) : null;
    ColorMode stdoutColors = colors.value().on(ColorMode.STDOUT);
    var progress =
        new TestProgress(
            out(),
            stdoutColors,
            ColorMode.isTerminal(ColorMode.STDOUT) && !"dumb".equals(System.getenv("TERM")),
            tests.size());
    TestRunner.SetUp setUp = setUp(progress);

    long start = System.nanoTime();
    var cleanedUp = new CompletableFuture<Boolean>();
    Path scratch = folders.create();
    try {
      var runner = new TestRunner(setUp, scratch, watch);
      cancelOnSignal(runner, cleanedUp);
      List<TestOutcome> outcomes = watch.checked(runAll(tests, runner, progress));
      if (runner.isCancelled()) {
        return ErrorCode.E_ASSERTION_FAILED.exitCode(); // The signal's status takes its place.
      }
      var report =
          new TestReport(
              outcomes, keep(outcomes, results), Duration.ofNanos(System.nanoTime() - start));
      report.print(out(), stdoutColors, finder.unusedSnapshots());
      if (xml != null) {
        report.writeJunit(xml.checked());
      }
      return report.failed() == 0 ? 0 : ErrorCode.E_ASSERTION_FAILED.exitCode();
    } finally {
      folders.remove(scratch);
      cleanedUp.complete(true);
    }
  }

  private List<TestFile> selected(List<TestFile> found) {
    if (found.isEmpty()) {
      throw misuse(
          "no scenario was found in "
              + String.join(", ", paths.value())
              + "; one is a .yaml, .yml or .json file with run and steps");
    }
    List<Pattern> patterns = filters.value().stream().map(TestCommand::pattern).toList();
    List<TestFile> chosen =
        found.stream()
            .filter(test -> patterns.isEmpty() || patterns.stream().anyMatch(test::matches))
            .toList();
    if (chosen.isEmpty()) {
      throw misuse("--filter matches none of the " + found.size() + " scenarios");
    }
    return chosen;
  }

  private static Pattern pattern(String filter) {
    try {
      return Pattern.compile(filter);
    } catch (PatternSyntaxException e) {
      throw misuse(
          "--filter "
              + TerminalText.quote(filter)
              + " is no regular expression: "
              + e.getDescription());
    }
  }

  /**
   * Tries the options out once, so that a wrong one is one error and not a failure of each test.
   */
  private TestRunner.SetUp setUp(TestProgress progress) {
    boolean usesTapes;
    Policy given;
    try (Replay trial = builder().summary(false).build()) {
      trial.discard();
      usesTapes = trial.usesTapes();
      given = policyFile.given() ? trial.loadPolicy(policyFile.value()) : null;
      var unused = flags.applyTo(Policy.DEFAULT);
    }
    return new TestRunner.SetUp() {
      @Override
      public Replay replayFor(TestFile test) {
        ReplayBuilder builder = builder().log(event -> log(event, progress));
        if (update.given()) {
          builder.updateSnapshots(update.value());
        }
        return (usesTapes ? builder.scope(test.name()) : builder).build();
      }

      @Override
      public Policy policy(Replay replay, Policy own) {
        if (given != null) {
          var unused =
              replay.loadPolicy(policyFile.value()); // The sandbox protects what is loaded.
        }
        return flags.applyTo(given != null ? given : own);
      }

      @Override
      public boolean savesOnFailure() {
        return replayOptions.savesOnFailure();
      }
    };
  }

  /**
   * The report lists the new snapshots, and the trial of the options has warned of the settings.
   */
  private void log(LogEvent event, TestProgress progress) {
    if (!Set.of("snapshot-written", "settings").contains(event.event())) {
      progress.aboveStatus(() -> replayOptions.logging().print(event, err()));
    }
  }

  /** Ctrl-C must leave no program and no temporary folder behind. */
  private static void cancelOnSignal(TestRunner runner, CompletableFuture<Boolean> cleanedUp) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  runner.cancel();
                  cleanedUp.completeOnTimeout(false, SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS).join();
                }));
  }

  private List<TestOutcome> runAll(List<TestFile> tests, TestRunner runner, TestProgress progress) {
    int threads =
        jobs.given() ? jobs.value() : Math.max(2, Runtime.getRuntime().availableProcessors());
    ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, tests.size()));
    try {
      return tests.stream()
          .map(test -> CompletableFuture.supplyAsync(() -> runOne(test, runner, progress), pool))
          .toList()
          .stream()
          .flatMap(outcome -> outcome.join().stream())
          .toList();
    } finally {
      pool.shutdown();
      progress.finish();
    }
  }

  /** Returns nothing once the run has been cancelled. */
  private static Optional<TestOutcome> runOne(
      TestFile test, TestRunner runner, TestProgress progress) {
    if (runner.isCancelled()) {
      return Optional.empty();
    }
    progress.started(test);
    Optional<TestOutcome> outcome =
        Optional.of(runner.run(test)).filter(any -> !runner.isCancelled());
    outcome.ifPresent(progress::ended);
    return outcome;
  }

  /** Returns the traces. One that cannot be kept must not cost the user the report. */
  private Map<TestFile, Path> keep(List<TestOutcome> outcomes, ResultFolders results) {
    var traces = new HashMap<TestFile, Path>();
    for (TestOutcome outcome : outcomes) {
      try {
        results.keep(outcome).ifPresent(trace -> traces.put(outcome.test(), trace));
      } catch (IOException | ReplayException e) {
        replayOptions.logging().warn("not-saved", ErrorMessages.explain(e).detail(), err());
      }
    }
    return traces;
  }
}
