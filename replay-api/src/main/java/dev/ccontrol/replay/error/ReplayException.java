package dev.ccontrol.replay.error;

import org.jspecify.annotations.Nullable;

/**
 * Every failure that ccontrol reports. Programs branch on {@link #code()}; the wording says what
 * happened, where and what to do, holds no known secret, and may change between releases.
 */
public class ReplayException extends RuntimeException {
  private final ErrorCode code;
  private final String detail;

  /** Creates a failure whose message is {@code CODE: detail}. */
  public ReplayException(ErrorCode code, String detail) {
    this(code, detail, null);
  }

  /** Creates a failure that another one caused. */
  public ReplayException(ErrorCode code, String detail, @Nullable Throwable cause) {
    super(code + ": " + detail, cause);
    this.code = code;
    this.detail = detail;
  }

  /** Returns the stable code. */
  public final ErrorCode code() {
    return code;
  }

  /** Returns the message without the leading code. */
  public final String detail() {
    return detail;
  }

  /** Returns the status with which a command exits on this failure. */
  public int exitCode() {
    return code.exitCode();
  }
}
