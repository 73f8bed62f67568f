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

  /** Makes the run. {@code timeout} says how long the program may take over an input. */
  static FuzzRun of(
      ExploredProgram target,
      List<Action> inputs,
      List<Pattern> patterns,
      Function<Action, Duration> timeout) {
    var replies = new ArrayList<Reply>();
    try (Trial trial = target.start()) {
      Optional<Fault> fault = Fault.match(trial.last(), patterns);
      while (fault.isEmpty() && trial.last().ready() && replies.size() < inputs.size()) {
        Action input = inputs.get(replies.size());
        Reply reply = trial.send(input, timeout.apply(input));
        replies.add(reply);
        fault = Fault.match(reply, patterns).or(() -> Fault.crash(reply)).or(() -> hang(trial));
      }
      List<Action> sent = List.copyOf(inputs.subList(0, replies.size()));
      return new FuzzRun(sent, replies, fault.map(each -> new Finding(each, sent)));
    }
  }

  /** A program that has gone over to polling for keys looks busy, but takes the next one. */
  private static Optional<Fault> hang(Trial trial) {
    return trial.last().state() == Reply.State.BUSY
            && trial.send(Inputs.ENTER, TIME_TO_POLL).state() == Reply.State.BUSY
        ? Optional.of(Fault.HANG)
        : Optional.empty();
  }

  /** Returns whether the program could not go on after the last input. */
  boolean cutShort() {
    return finding.isPresent() || replies.stream().anyMatch(reply -> !reply.ready());
  }
}
