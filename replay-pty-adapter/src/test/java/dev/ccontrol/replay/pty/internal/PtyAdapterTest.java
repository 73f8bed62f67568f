package dev.ccontrol.replay.pty.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.Adapter;
import dev.ccontrol.replay.spi.Sandbox;
import dev.ccontrol.replay.spi.SandboxRules;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.io.TempDir;

class PtyAdapterTest {
  /** Wires the adapter and uses the console as a replay does. */
  static final class Replaying implements Console.Events {
    public static void main(String[] args) {
      Injector injector =
          Guice.createInjector(
              ServiceLoader.load(Adapter.class).stream().map(each -> (Module) each.get()).toList());
      injector.getInstance(TransportFactory.class);
      injector
          .getInstance(Sandbox.class)
          .confine(new SandboxRules(List.of(), List.of(), List.of(), false));
      Console console = injector.getInstance(Console.class);
      try (var attachment = console.attach(console.terminal().isPresent(), new Replaying())) {
        attachment.write(
            Channel.STDOUT,
            Bytes.utf8(
                "read "
                    + attachment.read(1).text()
                    + ", closed "
                    + attachment.outputClosed()
                    + "\n"));
      }
    }

    @Override
    public void resized(TerminalSize size) {}

    @Override
    public void signalled(Signal signal) {}
  }

  @OnPtyAndPipes
  void aReplayLoadsNoNativeCode(boolean terminal, @TempDir Path folder) throws IOException {
    Launch launch =
        Run.withJava(
            "java=$1; shift; exec \"$java\" -Xlog:class+load:file=classes \"$@\"", Replaying.class);
    try (var run = Run.of(Run.on(terminal, launch.withCwd(folder)))) {
      run.send("x\n");
      assertThat(run.awaitExit().success()).as(run.text() + run.stderr()).isTrue();
      assertThat(run.text()).contains("read x, closed false");
    }
    assertThat(Files.readAllLines(folder.resolve("classes")))
        .anyMatch(line -> line.contains("ProcessConsole"))
        .noneMatch(line -> line.contains("com.sun.jna") || line.contains("com.pty4j"));
  }
}
