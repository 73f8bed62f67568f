package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A command that runs a program and reports the result, as text or as JSON. */
public abstract class ResultCommand extends CliCommand {
  private final Arg<Boolean> json = flag("--json", "Print JSON, and nothing else, on stdout.");

  private final Arg<ColorMode> colors =
      option(
              "--color",
              "WHEN",
              ColorMode.class,
              "auto (the default, which honours NO_COLOR), always or never.")
          .byDefault(ColorMode.AUTO);

  private boolean parsed;
  private boolean printed;

  /** Does the command's work and returns the exit status. */
  protected abstract int run(Replay replay) throws IOException, InterruptedException;

  /** Ends the command's work when the process is told to stop. Called on another thread. */
  protected void stop(Replay replay) {
    replay.close();
  }

  /** Returns how long an interrupted command is given to write its artifacts. */
  Duration timeToFinish() {
    return Duration.ofSeconds(5);
  }

  @Override
  protected final int run() throws IOException, InterruptedException {
    parsed = true;
    var finished = new CompletableFuture<Boolean>();
    try (Replay replay = builder().build()) {
      preloadResultClasses();
      // Ctrl-C must not leave the program behind, nor lose its recording or artifacts.
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    stop(replay);
                    finished
                        .completeOnTimeout(false, timeToFinish().toMillis(), TimeUnit.MILLISECONDS)
                        .join();
                  }));
      return run(replay);
    } finally {
      finished.complete(true);
    }
  }

  /**
   * A run needs random ids and writes JSON. Both are slow to load, and a second core is idle by
   * now.
   */
  private static void preloadResultClasses() {
    var thread =
        new Thread(() -> Adapters.json().compact(UUID.randomUUID()), "ccontrol-preload-json");
    thread.setDaemon(true);
    thread.start();
  }

  protected final boolean json() {
    return json.value();
  }

  final ColorMode colors() {
    return colors.value();
  }

  /**
   * Prints a result, or only the error of a run that was broken off, and returns the exit status.
   */
  final int conclude(RunResult result) {
    RunError error = result.error();
    if (json.value()) {
      print(error != null && result.status() == RunResult.Status.ERRORED ? error : result);
    } else {
      if (error != null) {
        complain(error);
      }
      if (result.status() != RunResult.Status.ERRORED) {
        err()
            .println(
                "run completed: "
                    + (result.passed()
                        ? colors.value().green("Passed")
                        : colors.value().red("Failed")));
      }
    }
    printed = json.value();
    return error == null ? 0 : error.code().exitCode();
  }

  final void print(Object value) {
    out().println(Adapters.json().compact(value));
  }

  final void complain(RunError error) {
    err().println(colors.value().red("error:") + " " + error.code() + ": " + error.message());
  }

  @Override
  protected boolean report(ReplayException failure, List<String> args) {
    if (!printed
        && (parsed
            ? json.value()
            : args.stream().takeWhile(arg -> !arg.equals("--")).anyMatch("--json"::equals))) {
      print(RunError.of(failure));
    } else {
      complain(RunError.of(failure));
    }
    return true;
  }
}
