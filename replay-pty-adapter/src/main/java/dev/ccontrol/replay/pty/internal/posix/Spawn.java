package dev.ccontrol.replay.pty.internal.posix;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state in which a new process starts.
 *
 * @param fds its descriptors by number; it has no others
 * @param group the process group of this session that it joins, or 0 for a session of its own
 * @param terminal in a session of its own, the raw path of its controlling terminal
 * @param umask in octal digits, or null for this process's
 * @param ignored the numbers of the signals that it ignores; all others have their default action
 * @param blockSignals whether all signals are blocked, rather than none
 */
public record Spawn(
    Map<Integer, Fd> fds,
    int group,
    @Nullable String terminal,
    @Nullable String umask,
    Set<Integer> ignored,
    boolean blockSignals) {
  /** As {@code group}: the one that this process is in. */
  public static final int OUR_GROUP = -1;

  /** A session of its own on a terminal, which is also its three standard streams. */
  public static Spawn on(Pty pty) {
    Fd slave = pty.slave();
    return new Spawn(Map.of(0, slave, 1, slave, 2, slave), 0, pty.name(), null, Set.of(), false);
  }

  /** A session of its own without a terminal, and these as the descriptors 0, 1, 2 and so on. */
  public static Spawn on(Fd... fds) {
    var numbered = new HashMap<Integer, Fd>();
    for (Fd fd : fds) {
      numbered.put(numbered.size(), fd);
    }
    return new Spawn(numbered, 0, null, null, Set.of(), false);
  }
}
