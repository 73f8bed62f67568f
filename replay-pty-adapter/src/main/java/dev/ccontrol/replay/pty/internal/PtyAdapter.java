package dev.ccontrol.replay.pty.internal;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.pty.internal.console.ProcessConsole;
import dev.ccontrol.replay.pty.internal.posix.Inotify;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.process.LiveTransports;
import dev.ccontrol.replay.pty.internal.sandbox.Bubblewrap;
import dev.ccontrol.replay.pty.internal.sandbox.Seatbelt;
import dev.ccontrol.replay.spi.Adapter;
import dev.ccontrol.replay.spi.FolderEvents;
import dev.ccontrol.replay.spi.Sandbox;
import dev.ccontrol.replay.transport.TransportFactory;

/** Binds the ports that reach the operating system. No native code loads until it is needed. */
public final class PtyAdapter extends AbstractModule implements Adapter {
  /** Called by the service loader. */
  public PtyAdapter() {}

  @Override
  protected void configure() {
    bind(TransportFactory.class).to(LiveTransports.class);
    bind(FolderEvents.class).to(Inotify.class);
    bind(Console.class).to(ProcessConsole.class).in(Scopes.SINGLETON);
    bind(Sandbox.class).to(Os.MAC ? Seatbelt.class : Bubblewrap.class).in(Scopes.SINGLETON);
  }
}
