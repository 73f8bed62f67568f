package dev.ccontrol.replay.shim;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.spi.ForeignStreams;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.text.Bytes;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A running shim script as Linux's {@code /proc} shows it. All the caller's descriptors are there
 * under their own numbers, except stdin. The shell's own are close-on-exec.
 */
final class ProcEntry {
  private static final long SETTLE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Path process;
  private final int stdin;
  private final Slot slot;

  private ProcEntry(Path process, int stdin, Slot slot) {
    this.process = process;
    this.stdin = stdin;
    this.slot = slot;
  }

  /**
   * Returns null unless the folder is that of the slot's script. If the script runs in another PID
   * namespace, its id names some other process here.
   *
   * @param stdin the descriptor on which the script keeps the caller's stdin
   */
  static @Nullable ProcEntry find(Path process, int stdin, Slot slot) {
    return isOpenOn(process.resolve("fd/0"), slot.orders())
        ? new ProcEntry(process, stdin, slot)
        : null;
  }

  private static boolean isOpenOn(Path descriptor, Path file) {
    try {
      return Files.isSameFile(descriptor, file);
    } catch (IOException closedOrNotLinux) {
      return false;
    }
  }

  /** Returns the variables that the script was started with, each followed by a NUL. */
  Bytes environment() throws IOException {
    try (var variables = new FileInputStream(process + "/environ")) {
      return Bytes.of(variables.readNBytes(Integer.MAX_VALUE));
    }
  }

  Inheritance inheritance(ForeignStreams streams, ForeignStreams.Holder holder) {
    return streams.inheritance(process, stdin, holder);
  }

  /** Waits out the moment in which the script reports, since its stdout leads elsewhere then. */
  void settle() {
    long start = System.nanoTime();
    while (isOpenOn(process.resolve("fd/1"), slot.reports())
        && System.nanoTime() - start < SETTLE_NANOS) {
      LockSupport.parkNanos(10_000);
    }
  }

  /** Returns the path of the caller's stdout. */
  Path stdout() {
    settle();
    return process.resolve("fd/1");
  }

  /** Returns the path of the caller's stdin. */
  Path stdin() {
    return process.resolve("fd/" + stdin);
  }

  /**
   * Returns whether the script is a background job, which is stopped if it reads its terminal.
   * timeout(1) runs its command that way.
   */
  boolean inBackground() {
    try {
      // After the name: state, parent, process group, session, terminal, foreground group.
      String stat = Files.readString(process.resolve("stat"), ISO_8859_1);
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return !fields[5].equals("-1") && !fields[5].equals(fields[2]);
    } catch (IOException ended) {
      return false;
    }
  }

  /** Returns whether the caller's stdin is this process's own. */
  boolean stdinIsOurs() {
    return isOpenOn(stdin(), process.resolveSibling("self/fd/0"));
  }

  /** Returns whether the caller's stdin is this process's own, or a pipe that it writes to. */
  boolean stdinComesFromUs() {
    try (Stream<Path> ours = Files.list(process.resolveSibling("self/fd"))) {
      return ours.anyMatch(this::feedsStdin);
    } catch (IOException ended) {
      return false;
    }
  }

  /** The permissions of a link in {@code /proc/PID/fd} show how the descriptor was opened. */
  private boolean feedsStdin(Path descriptor) {
    try {
      return Files.isSameFile(descriptor, stdin())
          && (descriptor.endsWith("0")
              || Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                  .contains(PosixFilePermission.OWNER_WRITE));
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }
}
