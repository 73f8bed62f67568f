package dev.ccontrol.replay.pty.internal;

import com.google.inject.AbstractModule;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.plugin.Adapter;
import dev.ccontrol.replay.pty.internal.console.ProcessConsole;
import dev.ccontrol.replay.pty.internal.process.LiveTransports;
import dev.ccontrol.replay.transport.TransportFactory;

/** Binds the ports that reach the operating system. No native code loads until it is needed. */
public final class PtyAdapter extends AbstractModule implements Adapter {
  /** Called by the service loader. */
  public PtyAdapter() {}

  @Override
  protected void configure() {
    bind(TransportFactory.class).toInstance(new LiveTransports());
    bind(Console.class).toInstance(new ProcessConsole());
  }
}
