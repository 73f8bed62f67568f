package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The port through which a call's files are looked at and restored. Paths are absolute, and a link
 * at the end of one is never followed. Other processes may change the files at any time, so a path
 * that cannot be read is no failure. Thread-safe.
 */
public interface Disk {
  /**
   * How far the time of a change may be behind {@link #now}, since the kernel dates files by a
   * coarse clock.
   */
  long CLOCK_TICK_NANOS = 10_000_000;

  /** What is at a path. */
  enum Kind {
    /** A regular file. */
    FILE,
    /** A folder. */
    FOLDER,
    /** A symbolic link. */
    LINK,
    /** A FIFO, a socket or a device. */
    OTHER
  }

  /**
   * What lstat(2) tells of a path.
   *
   * @param permissions the lowest nine bits of the mode
   * @param changedAt when its content or status last changed, in nanoseconds since 1970
   * @param links how many names it has
   */
  record Status(Kind kind, int permissions, long size, long changedAt, long inode, int links) {
    /** Returns whether its owner may run it. */
    public boolean executable() {
      return (permissions & 0100) != 0;
    }

    /** Returns whether only its owner has access. */
    public boolean ownerOnly() {
      return (permissions & 077) == 0;
    }
  }

  /**
   * A descriptor that a process has on a file.
   *
   * @param lineage the ids of the process, of its parent, and so on
   */
  record OpenFile(Path path, int descriptor, boolean writing, List<Long> lineage) {}

  /** Returns the time by the clock that dates files, in nanoseconds since 1970. */
  long now();

  /** Returns null if nothing is there, or it cannot be seen. */
  @Nullable Status status(Path path);

  /** Returns whether a path is, or leads to, a regular file. It is quicker than {@link #status}. */
  boolean leadsToFile(Path path);

  /** Returns what is in a folder; nothing if it cannot be read. */
  List<Path> list(Path folder);

  /**
   * Returns a regular file's bytes, or null if it cannot be read or has more than {@link
   * FileState#MAX_BYTES}.
   */
  @Nullable Bytes read(Path file);

  /** Returns the SHA-256 of a regular file of any size, or null if it cannot be read. */
  byte @Nullable [] sha256(Path file);

  /** Returns what a link points to, or null if it is none. */
  @Nullable String linkTarget(Path link);

  /**
   * Returns the descriptors that this user's processes have on the wanted paths, as far as the
   * system tells.
   */
  List<OpenFile> openFiles(Predicate<Path> wanted);

  /**
   * Brings each path into a state, and makes the folders above it. Each file is whole or untouched
   * if this process is killed, unless it is written in place. A file that already has the content
   * is not written again.
   *
   * @param states of paths in which no folder is a link; none is a digest
   * @param inPlace the files that are written into if they exist, so that open descriptors and
   *     other names show the new content
   * @throws ReplayException {@code E_IO}
   */
  void write(SortedMap<Path, FileState> states, Set<Path> inPlace);

  /** Dates a file to now, if it can. */
  void touch(Path file);
}
