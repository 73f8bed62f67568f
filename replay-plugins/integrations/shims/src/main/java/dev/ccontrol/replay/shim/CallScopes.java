package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.Replay;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Chooses the scope of each call, and opens it on first use. Thread-safe. */
final class CallScopes {
  private static final String VARIABLE = "CCONTROL_SCOPE";

  private final Replay run;
  private final Map<String, Replay> opened = new ConcurrentHashMap<>();

  CallScopes(Replay run) {
    this.run = run;
  }

  /** Returns the scope of the whole run. The others close with it. */
  Replay run() {
    return run;
  }

  /**
   * Returns the scope of a process. All processes of one test get the same object.
   *
   * @param pid the id of the process, which still runs
   * @param variables its whole environment
   */
  Replay of(long pid, Map<String, String> variables) {
    String name = variables.getOrDefault(VARIABLE, "");
    return name.isBlank() ? run : opened.computeIfAbsent(name, run::openScope);
  }
}
