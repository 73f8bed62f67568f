package dev.ccontrol.replay.pty.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.posix.PosixSpawn;
import dev.ccontrol.replay.pty.internal.posix.Spawn;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Has the running programs ended if this JVM dies without its shutdown hooks, as on SIGKILL. One
 * shell for each JVM does that; {@code orphan-guard.sh} is its script. Thread-safe.
 */
final class OrphanGuard {
  private static @Nullable Fd events;

  private OrphanGuard() {}

  /** Starts the shell unless it runs. Call it first, so that a program is guarded at once. */
  static synchronized void prepare() {
    if (events == null) {
      events = start();
    }
  }

  static void watch(int pid) {
    tell("start " + pid);
  }

  /** Call it before the process is reaped, since its id may then pass to another. */
  static void forget(int pid) {
    tell("end " + pid);
  }

  private static synchronized void tell(String event) {
    if (events != null && !events.writeFully(Bytes.utf8(event + "\n"))) {
      events.close(); // The shell was killed. The next program gets a new one.
      events = null;
    }
  }

  private static Fd start() {
    var shell =
        new Exec(
            "/bin/sh",
            List.of("sh", "-c", "cd /; eval \"$script\"", "ccontrol-orphan-guard"),
            Map.of("PATH", "/usr/bin:/bin", "script", script()),
            null);
    Fd.Pipe pipe = Fd.pipe();
    try (Fd reader = pipe.reader();
        Fd nothing = Fd.open("/dev/null", Os.O_RDWR)) {
      ChildProcess.reap(PosixSpawn.start(shell, Spawn.on(nothing, nothing, nothing, reader)));
      return pipe.writer();
    } catch (RuntimeException e) {
      pipe.close();
      throw e;
    }
  }

  private static String script() {
    try (InputStream in =
        requireNonNull(OrphanGuard.class.getResourceAsStream("orphan-guard.sh"))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
