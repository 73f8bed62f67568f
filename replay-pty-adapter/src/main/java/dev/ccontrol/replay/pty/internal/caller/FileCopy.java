package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.spi.CallerDescriptor.Extent;
import dev.ccontrol.replay.spi.CallerDescriptor.Reading;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * A copy in memory of a file that the program may read. Nobody else has the copy, so its position
 * tells how far the program got, and its access time whether the program read it in another way: by
 * opening {@code /dev/stdin}, by mapping it, or by seeking back.
 */
final class FileCopy implements StandIn {
  private static final FileTime NEVER = FileTime.fromMillis(0);

  private final Fd copy;
  private final Bytes content;
  private final int start;
  private final LongConsumer moveCaller;
  private boolean touched;
  private long position;
  private boolean closed;

  private FileCopy(Fd copy, Bytes content, int start, LongConsumer moveCaller) {
    this.copy = copy;
    this.content = content;
    this.start = start;
    this.position = start;
    this.moveCaller = moveCaller;
  }

  /**
   * Returns empty if the file is too large, or is one of the kernel's, whose size says nothing.
   *
   * @param moveCaller told at the end by how many bytes the program moved the position
   */
  static Optional<StandIn> of(OpenFile file, LongConsumer moveCaller) {
    if (file.size() > FileBytes.MAX || file.position() > file.size()) {
      return Optional.empty();
    }
    try (Fd memory = Fd.memoryFile().orElse(null);
        var original = Files.newInputStream(file.link())) {
      Bytes content = Bytes.of(original.readNBytes((int) file.size() + 1));
      if (memory == null || content.length() != file.size() || !memory.writeFully(content)) {
        return Optional.empty();
      }
      Path path = memory.procPath();
      Set<PosixFilePermission> mode = Files.getPosixFilePermissions(file.link());
      mode.add(PosixFilePermission.OWNER_READ);
      Files.setPosixFilePermissions(path, mode);
      Files.getFileAttributeView(path, BasicFileAttributeView.class)
          .setTimes(Files.getLastModifiedTime(file.link()), NEVER, null);
      Fd copy = Fd.open(path.toString(), Os.O_RDONLY);
      copy.moveTo(file.position());
      return Optional.of(new FileCopy(copy, content, (int) file.position(), moveCaller));
    } catch (IOException | ReplayException unreadable) {
      return Optional.empty();
    }
  }

  @Override
  public Fd forProgram() {
    return copy;
  }

  @Override
  public synchronized Optional<Reading> reading() {
    look();
    if (!touched) {
      return Optional.empty();
    }
    if (position >= content.length()) {
      return Optional.of(new Reading(content.slice(start, content.length()), Extent.ALL));
    }
    return Optional.of(
        position > start
            ? new Reading(content.slice(start, (int) position), Extent.PART)
            : new Reading(content.slice(start, content.length()), Extent.IN_PLACE));
  }

  private void look() {
    if (!closed) {
      position = copy.position();
      try {
        touched =
            touched
                || position != start
                || !NEVER.equals(Files.getAttribute(copy.procPath(), "lastAccessTime"));
      } catch (IOException unknown) {
        touched = true;
      }
    }
  }

  @Override
  public synchronized void finish() {
    if (!closed) {
      close();
      moveCaller.accept(Math.min(position, content.length()) - start);
    }
  }

  @Override
  public synchronized void close() {
    look();
    closed = true;
    copy.close();
  }
}
