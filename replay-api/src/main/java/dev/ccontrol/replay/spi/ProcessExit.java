package dev.ccontrol.replay.spi;

/** Waits for a helper process, such as {@code stty}, that must be allowed to finish. */
public final class ProcessExit {
  private ProcessExit() {}

  /**
   * Returns the process's exit status, and keeps an interrupt for afterwards. {@code
   * onExit().join()} cannot do this job: it needs a thread of the common pool, and the application
   * may have all of those waiting for ccontrol.
   *
   * @param process a process that ends soon
   * @return its exit status
   */
  public static int await(Process process) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return process.waitFor();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
