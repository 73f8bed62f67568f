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

  /** The start of what a call was given on stdin, and whether it is known that no more follows. */
  record WaitingInput(Bytes start, boolean whole) {
    /** The input of a call that was given none. */
    public static final WaitingInput NONE = new WaitingInput(Bytes.EMPTY, true);

    /** The input of a call whose stdin cannot be looked into. */
    public static final WaitingInput UNKNOWN = new WaitingInput(Bytes.EMPTY, false);
  }

  /** Returns the process that made the call, then its parent and so on, up to this process. */
  List<Ancestor> ancestors();

  /** Returns the ids of all the descendants of this process that run now. */
  Set<Long> runningProcesses();

  /**
   * Tells that the call was not answered whole as it started, or that the real program runs. Until
   * then its output may be held back, and its signals need not be watched.
   */
  default void callGoesOn() {}

  /** Returns what waits on the call's stdin, without taking it. */
  default WaitingInput waitingInput() {
    return WaitingInput.UNKNOWN;
  }
}
