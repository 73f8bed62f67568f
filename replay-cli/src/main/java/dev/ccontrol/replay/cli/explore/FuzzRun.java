package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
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

  /**
   * Makes the run on a program that has just started.
   *
   * @param send sends an input to the trial, and waits for the reply
   * @param request says whether an input asks it to end
   */
  static FuzzRun of(
      Trial trial,
      List<Action> inputs,
      List<Pattern> patterns,
      Function<Action, Reply> send,
      Function<Action, ExitRequest> request) {
    var replies = new ArrayList<Reply>();
    Optional<Fault> fault = Fault.match(trial.last(), patterns);
    while (fault.isEmpty() && trial.last().ready() && replies.size() < inputs.size()) {
      Action input = inputs.get(replies.size());
      Reply reply = send.apply(input);
      replies.add(reply);
      fault =
          Fault.match(reply, patterns)
              .or(() -> Fault.crash(reply, () -> request.apply(input)))
              .or(() -> Optional.of(Fault.HANG).filter(hang -> reply.state() == Reply.State.BUSY));
    }
    List<Action> sent = List.copyOf(inputs.subList(0, replies.size()));
    return new FuzzRun(sent, replies, fault.map(each -> new Finding(each, sent)));
  }

  /** Returns whether the program could not go on after the last input. */
  boolean cutShort() {
    return !replies.isEmpty() && !replies.get(replies.size() - 1).ready();
  }
}
