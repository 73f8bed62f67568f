package dev.ccontrol.replay.launch;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import org.jspecify.annotations.Nullable;

/**
 * How a program ended. Death by SIGTERM and {@code exit 143} have the same code and are not equal.
 *
 * @param code the status a shell would report: the exit code, or 128 plus the signal's number
 * @param signal the signal that killed the program, or null if it exited
 */
public record ExitStatus(int code, @Nullable Signal signal) {
  /** Refuses a code outside 0 to 255, or one that does not belong to the signal. */
  public ExitStatus {
    if (code < 0 || code > 255 || (signal != null && code != 128 + signal.number())) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          code + " is not an exit code; use 0 to 255, or 128 plus the number of the signal");
    }
  }

  /** The program exited with this code. */
  public static ExitStatus exited(int code) {
    return new ExitStatus(code, null);
  }

  /** The program was killed by this signal. */
  public static ExitStatus killedBy(Signal signal) {
    return new ExitStatus(128 + signal.number(), signal);
  }

  /** Returns whether the program exited with 0. */
  public boolean success() {
    return code == 0;
  }

  // Every replay compares exits, and linking the generated methods would take a tenth of a short
  // run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExitStatus status && code == status.code && signal == status.signal;
  }

  @Override
  public int hashCode() {
    return code;
  }

  @Override
  public String toString() {
    return signal == null ? "exit code " + code : "signal SIG" + signal;
  }
}
