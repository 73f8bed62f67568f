package dev.ccontrol.replay.cli.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.text.Bytes;

/** How a command ended, and what it printed. */
public record Result(int exit, Bytes stdout, String err) {
  /** Returns stdout as text. */
  public String out() {
    return stdout.text();
  }

  /** Asserts the exit status, showing the output if it is another. */
  public Result expectExit(int expected) {
    assertThat(exit).as("exit status; stdout: %s%nstderr: %s", out(), err).isEqualTo(expected);
    return this;
  }

  /** Asserts that it failed with this code's status and message, and without a stack trace. */
  public Result expectError(ErrorCode code) {
    expectExit(code.exitCode());
    assertThat(err).containsPattern("(?m)^" + code + ": ").doesNotContain("\tat ");
    return this;
  }
}
