package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What came of sending inputs to a new run of the program, up to the first that it did not survive.
 *
 * @param sent the inputs that were sent
 * @param replies the reply to each
 * @param finding the fault that ended the run, if one did
 */
record FuzzRun(List<Action> sent, List<Reply> replies, Optional<Finding> finding) {
  private static final Duration TIME_TO_POLL = Duration.ofMillis(150);
  private static final Pattern ABOUT_INTERRUPT = Pattern.compile("(?i)\\b(interrupt|ctrl.c) to\\b");

  /**
   * Makes the run.
   *
   * @param timeout says how long the program may take over an input
   * @param request says whether the inputs that were sent asked it to end
   */
  static FuzzRun of(
      ExploredProgram target,
      List<Action> inputs,
      List<Pattern> patterns,
      Function<Action, Duration> timeout,
      Function<List<Action>, ExitRequest> request) {
    var replies = new ArrayList<Reply>();
    try (Trial trial = target.start()) {
      Optional<Fault> fault = Fault.match(trial.last(), patterns);
      while (fault.isEmpty() && trial.last().ready() && replies.size() < inputs.size()) {
        Action input = inputs.get(replies.size());
        Reply reply = trial.send(input, timeout.apply(input));
        replies.add(reply);
        fault =
            Fault.match(reply, patterns)
                .or(
                    () ->
                        Fault.crash(reply, () -> request.apply(inputs.subList(0, replies.size())))
                            .filter(crash -> !crash.isRefusalOf(input)))
                .or(() -> hang(trial, timeout.apply(input)));
      }
      List<Action> sent = List.copyOf(inputs.subList(0, replies.size()));
      return new FuzzRun(sent, replies, fault.map(each -> new Finding(each, sent)));
    }
  }

  /**
   * A program that has gone over to polling for keys looks busy, but takes the next one. One that
   * says it waits to be interrupted, as less does after F, must come back on Ctrl-C.
   */
  private static Optional<Fault> hang(Trial trial, Duration timeout) {
    if (trial.last().state() != Reply.State.BUSY) {
      return Optional.empty();
    }
    boolean comesBack =
        ABOUT_INTERRUPT.matcher(trial.last().shown()).find()
            ? trial.send(Action.key("Ctrl+C"), timeout).ready()
            : trial.send(Inputs.ENTER, TIME_TO_POLL).state() != Reply.State.BUSY;
    return comesBack ? Optional.empty() : Optional.of(Fault.HANG);
  }

  /** Returns whether the program could not go on after the last input. */
  boolean cutShort() {
    return !replies.isEmpty() && !replies.get(replies.size() - 1).ready();
  }
}
