package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Set;

/**
 * What a {@link Console} can also tell if a descendant of this process made the call, through a
 * shim. A scope needs it to know which of its calls were started side by side. Thread-safe.
 */
public interface CallerProcess {
  /** A process, and whether it is one such as make or xargs, which hands out jobs as others end. */
  record Ancestor(long pid, boolean runsJobs) {}

  /** Returns the process that made the call, then its parent and so on, up to this process. */
  List<Ancestor> ancestors();

  /** Returns the ids of all the descendants of this process that run now. */
  Set<Long> runningProcesses();

  /**
   * Tells that the call was not answered whole as it started, or that the real program runs. Until
   * then its output may be held back, and its signals need not be watched.
   */
  default void callGoesOn() {}

  /** Returns what waits on the call's stdin, without taking it; empty if that cannot be told. */
  default Bytes waitingInput() {
    return Bytes.EMPTY;
  }
}
