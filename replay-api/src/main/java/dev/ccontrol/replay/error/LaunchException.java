package dev.ccontrol.replay.error;

/** The real program could not be started. Its code is {@code E_IO}; it exits as a shell would. */
public final class LaunchException extends ReplayException {
  private final int exitCode;
  private final boolean notInstalled;

  private LaunchException(String detail, int exitCode, boolean notInstalled) {
    super(ErrorCode.E_IO, detail);
    this.exitCode = exitCode;
    this.notInstalled = notInstalled;
  }

  /** There is no such program: exit status 127. */
  public static LaunchException notFound(String detail) {
    return new LaunchException(detail, 127, true);
  }

  /** The program is there, but its interpreter or loader is not: exit status 127. */
  public static LaunchException noInterpreter(String detail) {
    return new LaunchException(detail, 127, false);
  }

  /** The file exists but cannot be executed: exit status 126. */
  public static LaunchException notExecutable(String detail) {
    return new LaunchException(detail, 126, false);
  }

  /** Returns whether there is no such program, which is an outcome that a tape can hold. */
  public boolean isNotInstalled() {
    return notInstalled;
  }

  @Override
  public int exitCode() {
    return exitCode;
  }
}
