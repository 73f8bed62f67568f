package dev.ccontrol.replay.cli.explore;

import static java.util.Comparator.comparingInt;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Step;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The program that is explored.
 *
 * @param timeout how long it may take over one input
 * @param stopped tells when to give up, as on Ctrl-C
 */
record ExploredProgram(Replay replay, RunSpec run, Duration timeout, BooleanSupplier stopped) {

  Trial start() {
    return new Trial(replay, run, timeToStart(), stopped);
  }

  /** Returns the reply to one input in a new run. */
  Reply replyTo(Action input) {
    try (Trial trial = start()) {
      return trial.send(input, timeout);
    }
  }

  boolean isStopped() {
    return stopped.getAsBoolean();
  }

  private Duration timeToStart() {
    return timeout.multipliedBy(5);
  }

  ExploredProgram withSize(int rows, int cols) {
    return new ExploredProgram(replay, run.withSize(rows, cols), timeout, stopped);
  }

  /** Returns this with a further reason to give up. */
  ExploredProgram until(BooleanSupplier reason) {
    return new ExploredProgram(replay, run, timeout, () -> isStopped() || reason.getAsBoolean());
  }

  /** Returns the steps that send inputs and wait for each reply, as a {@link Trial} does. */
  List<Step> steps(List<Action> inputs) {
    var steps = new ArrayList<Step>();
    steps.add(step(1, Action.waitFor(Condition.ready()), timeToStart()).withName("start"));
    for (Action input : inputs) {
      steps.add(step(steps.size() + 1, input, Inputs.pauseAfter(input)));
      steps.add(
          step(steps.size() + 1, Action.waitFor(Condition.ready()), timeout)
              .withName("answer " + Inputs.describe(input)));
    }
    return steps;
  }

  private static Step step(int number, Action action, Duration timeout) {
    return Step.of("step-" + number, action).withTimeout(timeout);
  }

  /**
   * Returns the file name of the script or other file that the arguments name first, or else the
   * program's.
   */
  String subject() {
    return Stream.concat(
            run.args().stream().filter(arg -> new File(arg).isFile()), Stream.of(run.command()))
        .map(word -> new File(word).getName())
        .findFirst()
        .orElseThrow();
  }

  /** Returns what to call the program, such as "bc" or "python3 repl.py". */
  String name() {
    String program = new File(run.command()).getName();
    return program.equals(subject()) ? program : program + " " + subject();
  }

  /** Returns the longest part of the program's output that holds no secret, for an assertion. */
  String publicPart(String output) {
    // As a further argument, it is searched for the secrets of the run too.
    List<String> args = Stream.concat(Stream.of(output), run.args().stream()).toList();
    RunSpec hidden =
        replay.withoutSecrets(
            new RunSpec(run.command(), args, run.cwd(), run.size(), run.policy()));
    return Stream.of(hidden.args().get(0).split("\\{\\{env:\\w+}}"))
        .max(comparingInt(String::length))
        .orElse("");
  }
}
