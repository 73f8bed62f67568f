package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/**
 * An action, and what must hold after it. The step ends once that holds and the screen has settled;
 * an {@linkplain Assertion#ofAbsence assertion of absence} is judged when the time is up.
 *
 * @param id any text
 * @param name for people
 * @param action what is done
 * @param assertions what must hold, all at the same moment
 * @param timeout the longest that one attempt takes
 * @param retries how many more attempts a step gets; each presses a key again, but text is typed
 *     once
 */
public record Step(
    String id,
    String name,
    Action action,
    List<Assertion> assertions,
    Duration timeout,
    int retries) {
  /** Refuses a negative timeout or count with {@code E_CLI_INVALID_ARG}. */
  public Step {
    assertions = List.copyOf(assertions);
    if (timeout.isNegative() || retries < 0) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "step \"" + id + "\" has a negative timeout or number of retries");
    }
  }

  /** A step without retries. It has 5 seconds if it awaits something, and else 200 ms. */
  public static Step of(String id, Action action, Assertion... assertions) {
    boolean awaits = Arrays.stream(assertions).anyMatch(each -> !each.ofAbsence());
    return new Step(
        id,
        id,
        action,
        List.of(assertions),
        awaits ? Action.WAIT_TIMEOUT : action.defaultTimeout(),
        0);
  }

  /** Changes the name. */
  public Step withName(String other) {
    return new Step(id, other, action, assertions, timeout, retries);
  }

  /** Changes the timeout. */
  public Step withTimeout(Duration other) {
    return new Step(id, name, action, assertions, other, retries);
  }

  /** Changes the number of retries. */
  public Step withRetries(int other) {
    return new Step(id, name, action, assertions, timeout, other);
  }
}
