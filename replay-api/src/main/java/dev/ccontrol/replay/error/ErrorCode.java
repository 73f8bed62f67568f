package dev.ccontrol.replay.error;

/** Why an operation failed. Names and exit codes never change. */
public enum ErrorCode {
  /** A fault in ccontrol or in a plugin. */
  E_INTERNAL(1),
  /** The policy forbids the run. */
  E_POLICY_DENIED(2),
  /** The sandbox is missing or cannot start. */
  E_SANDBOX_UNAVAILABLE(3),
  /** A wait or a budget ran out. */
  E_TIMEOUT(4),
  /** A scenario's assertion did not hold. */
  E_ASSERTION_FAILED(5),
  /** The program ended while more was expected of it. */
  E_PROCESS_EXIT(6),
  /** The program's output was not valid UTF-8, and that was asked to be an error. */
  E_TERMINAL_PARSE(7),
  /** A driver client speaks another protocol version. */
  E_PROTOCOL_VERSION_MISMATCH(8),
  /** A request, scenario or policy is malformed. */
  E_PROTOCOL(9),
  /** A file, store or program could not be read, written or started. */
  E_IO(10),
  /** The real program no longer does what was recorded. */
  E_REPLAY_MISMATCH(11),
  /** An option, setting or plugin was used wrongly. */
  E_CLI_INVALID_ARG(12),
  /** No tape has an answer, and the real program may not be started. */
  E_TAPE_MISS(13),
  /** A tape is damaged, too new, or cannot be decrypted. */
  E_TAPE_INVALID(14),
  /** Secrets could not be masked, or a check found one. */
  E_REDACTION(15);

  private final int exitCode;

  ErrorCode(int exitCode) {
    this.exitCode = exitCode;
  }

  /** Returns the status with which the CLI exits on this error. */
  public int exitCode() {
    return exitCode;
  }
}
