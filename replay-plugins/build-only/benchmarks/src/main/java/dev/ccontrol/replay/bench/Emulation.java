package dev.ccontrol.replay.bench;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.spi.engine.ScreenEmulator;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The terminal emulator on what vim and top have just written to a PTY of 24 by 80, fed in pieces
 * of 4 KiB. libvterm's screen layer gets the same, and both must end with the same text.
 */
@State(Scope.Thread)
@Fork(
    value = 1,
    jvmArgsAppend = {Jmh.HEAP, Jmh.TOUCHED})
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init")
public class Emulation {
  private static final int PIECE = 4096;

  @Param("")
  String path;

  private final ScreenEmulator terminal = new ScreenEmulator(TerminalSize.DEFAULT);
  private Bytes output;

  static void measure(Workspace work, ResultTable table) throws Exception {
    boolean peer =
        work.command("cc", "-O2", "-o", "vterm", work.resource("vterm.c"), "-lvterm").works();
    for (Launch launch :
        List.of(
            Workspace.launch(
                "vim", "-n", "-i", "NONE", "-u", "NONE", "-S", work.resource("browse.vim")),
            Workspace.launch("top", "-d", "0.01", "-n", "100"))) {
      Path file = capture(launch, work.resolve(launch.program() + ".out"));
      double ours = Files.size(file) / Jmh.median(Emulation.class, "feed", file);
      double theirs = Double.NaN;
      if (peer) {
        Command.Result vterm =
            work.command(work.resolve("vterm").toString(), file.toString()).run();
        theirs = vterm.number();
        var emulation = new Emulation();
        emulation.path = file.toString();
        emulation.read();
        Check.equal(
            vterm.text().lines().skip(1).map(String::stripTrailing).toList(),
            emulation.feed().lines().stream().map(String::stripTrailing).toList());
      }
      table.beside(
          "Emulate " + launch.program(),
          ours,
          "libvterm",
          theirs,
          " MB/s",
          ResultTable.Goal.atLeast(2));
    }
  }

  private static Path capture(Launch launch, Path file) throws IOException {
    try (Replay replay = Workspace.replay().build();
        Session session = replay.spawn(launch)) {
      Bytes output = session.expectEof(Duration.ofMinutes(1)).bytes();
      Check.equal(0, session.awaitExit().code());
      return Files.write(file, output.toArray());
    }
  }

  /** Reads the captured output. */
  @Setup
  public void read() throws IOException {
    output = Bytes.of(Files.readAllBytes(Path.of(path)));
  }

  /** Feeds it all, in pieces as a PTY gives them, and takes the screen. */
  @Benchmark
  public Screen feed() {
    for (int at = 0; at < output.length(); at += PIECE) {
      terminal.feed(output.slice(at, Math.min(at + PIECE, output.length())));
    }
    return terminal.screen();
  }
}
