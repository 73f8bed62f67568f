package dev.ccontrol.replay.error;

/** The real program could not be started. Its code is {@code E_IO}; it exits as a shell would. */
public final class LaunchException extends ReplayException {
  private final int exitCode;

  private LaunchException(String detail, int exitCode) {
    super(ErrorCode.E_IO, detail);
    this.exitCode = exitCode;
  }

  /** There is no such program: exit status 127. */
  public static LaunchException notFound(String detail) {
    return new LaunchException(detail, 127);
  }

  /** The file exists but cannot be executed: exit status 126. */
  public static LaunchException notExecutable(String detail) {
    return new LaunchException(detail, 126);
  }

  @Override
  public int exitCode() {
    return exitCode;
  }
}
