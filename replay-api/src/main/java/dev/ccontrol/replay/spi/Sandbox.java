package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;

/** This platform's sandbox: bubblewrap on Linux, Seatbelt on macOS. Thread-safe. */
public interface Sandbox {
  /**
   * Tries the sandbox out, by running a program that does nothing in it.
   *
   * @throws ReplayException {@code E_SANDBOX_UNAVAILABLE}, with the remedy, if that fails
   */
  void check();

  /**
   * Returns a factory that starts real programs confined by these rules, on a PTY or on pipes.
   * Nothing is started or checked until it opens a launch; that throws {@code
   * E_SANDBOX_UNAVAILABLE} if the sandbox cannot be set up, and the program does not run then.
   *
   * <p>A confined program inherits no variables from this process: it gets the launch's {@code
   * baseEnv}, if any, and {@code env}.
   */
  TransportFactory confine(SandboxRules rules);

  /** Returns whether a program under these rules can see an absolute path that exists. */
  boolean shows(SandboxRules rules, Path path);
}
