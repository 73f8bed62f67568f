package dev.ccontrol.replay.cli;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.log.LogLevel;
import java.util.Map;

/**
 * Wires the adapters and loads the engine on a second core, while the first parses the arguments.
 */
final class WarmUp extends Thread {
  WarmUp() {
    super("ccontrol-warm-up");
    setDaemon(true);
  }

  @Override
  public void run() {
    try {
      Replay.builder().environment(Map.of()).logLevel(LogLevel.SILENT).build().close();
    } catch (RuntimeException | Error ignored) {
      // The command meets the same failure when it builds its own, and reports it.
    }
  }
}
