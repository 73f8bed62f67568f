package dev.ccontrol.replay.fake;

import com.google.inject.AbstractModule;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.Adapter;
import dev.ccontrol.replay.spi.FolderEvents;
import dev.ccontrol.replay.spi.Sandbox;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.Optional;

/** Takes the PTY adapter's place in the engine's tests, so that none of them starts a process. */
public final class FakeAdapter extends AbstractModule implements Adapter {
  /** The console of this thread's replays. A test that sets it must remove it again. */
  public static final ThreadLocal<Console> CONSOLE = ThreadLocal.withInitial(NoConsole::new);

  @Override
  protected void configure() {
    bind(TransportFactory.class).toInstance(new FakePrograms());
    bind(FolderEvents.class).toInstance(new NoEvents());
    bind(Console.class).toProvider(CONSOLE::get);
    bind(Sandbox.class)
        .toProvider(
            () -> {
              throw new AssertionError("a test that needs a sandbox belongs in the starter");
            });
  }

  /** As on a system without inotify. The starter's tests run with it. */
  private static final class NoEvents implements FolderEvents {
    @Override
    public int watch(Path folder) {
      return NOT_WATCHED;
    }

    @Override
    public void drain(Listener listener) {}
  }

  private static final class NoConsole implements Console {
    @Override
    public Optional<TerminalSize> terminal() {
      return Optional.empty();
    }

    @Override
    public Attachment attach(boolean rawKeys, Events events) {
      throw new AssertionError("a test that needs a console must bring its own");
    }
  }
}
