package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.pty.internal.process.LiveTransports;
import dev.ccontrol.replay.spi.Sandbox;
import dev.ccontrol.replay.spi.SandboxRules;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;

/** Linux's sandbox. */
public final class Bubblewrap implements Sandbox {
  private final String program;

  /** Uses the {@code bwrap} on this process's PATH. */
  public Bubblewrap() {
    this("bwrap");
  }

  Bubblewrap(String program) {
    this.program = program;
  }

  @Override
  public void check() {
    SandboxProbe.run(confine(SandboxProbe.NOTHING_ALLOWED), "bubblewrap");
  }

  @Override
  public TransportFactory confine(SandboxRules rules) {
    return (launch, listener) ->
        new LiveTransports(new BubblewrapStarter(program, rules))
            .open(ScratchFolder.confined(launch, rules, BubblewrapOptions.SCRATCH), listener);
  }

  @Override
  public boolean shows(SandboxRules rules, Path path) {
    return BubblewrapOptions.grants(rules).shows(path);
  }
}
