package dev.ccontrol.replay.pty.internal;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.sandbox.Bubblewrap;
import dev.ccontrol.replay.pty.internal.sandbox.Seatbelt;
import dev.ccontrol.replay.spi.Adapter;
import dev.ccontrol.replay.spi.Sandbox;

/** Binds this operating system's sandbox. */
public final class SandboxAdapter extends AbstractModule implements Adapter {
  /** Called by the service loader. */
  public SandboxAdapter() {}

  @Override
  public boolean onDemand() {
    return true;
  }

  @Override
  protected void configure() {
    bind(Sandbox.class).to(Os.MAC ? Seatbelt.class : Bubblewrap.class).in(Scopes.SINGLETON);
  }
}
