package dev.ccontrol.replay.pty.internal;

import com.google.inject.AbstractModule;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.plugin.Adapter;
import dev.ccontrol.replay.pty.internal.console.ProcessConsole;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.process.LiveTransports;
import dev.ccontrol.replay.pty.internal.sandbox.Bubblewrap;
import dev.ccontrol.replay.pty.internal.sandbox.Seatbelt;
import dev.ccontrol.replay.sandbox.Sandbox;
import dev.ccontrol.replay.transport.TransportFactory;

/** Binds the ports that reach the operating system. No native code loads until it is needed. */
public final class PtyAdapter extends AbstractModule implements Adapter {
  /** Called by the service loader. */
  public PtyAdapter() {}

  @Override
  protected void configure() {
    bind(TransportFactory.class).toInstance(new LiveTransports());
    bind(Console.class).toInstance(new ProcessConsole());
    bind(Sandbox.class).toInstance(Os.MAC ? new Seatbelt() : new Bubblewrap());
  }
}
