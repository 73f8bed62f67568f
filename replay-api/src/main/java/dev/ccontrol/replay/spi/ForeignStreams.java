package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Looks into the streams of another process, each named by a path such as {@code /proc/PID/fd/0}.
 * Found through {@link ServiceLoader}; called on any thread.
 */
public interface ForeignStreams {
  /**
   * Returns a view of a pipe or a regular file, or empty if the system cannot give one. Taking from
   * a file does not move the other process's position in it.
   */
  Optional<Lookahead> lookahead(Path descriptor);

  /** Returns whether this is a pipe that is known to have no reader left. Writes nothing to it. */
  boolean hasNoReader(Path descriptor);

  /**
   * Waits at most so long until a pipe has no writer left, and takes nothing from it.
   *
   * @return false if it still has one, or that cannot be told; true for anything but a pipe
   */
  boolean awaitNoWriter(Path descriptor, Duration limit);

  /** Returns whether this is a pipe with bytes in it, on which a peek does not block. */
  boolean hasData(Path descriptor);

  /**
   * Returns what a program would inherit from another process: each descriptor that is not
   * close-on-exec, under its own number.
   *
   * @param process its folder in {@code /proc}
   * @param stdinAt the descriptor on which it keeps what is to be the program's stdin
   */
  Inheritance inheritance(Path process, int stdinAt, Holder holder);

  /**
   * What the other process does for us. Where the system forbids sharing its descriptors, only it
   * can move their position in a file. Each method returns when that is done.
   */
  interface Holder {
    /** Waits until its descriptors are all in their places. */
    void settle();

    /** Tells that the call waits for input on a descriptor, so that its signals must be watched. */
    void waiting();

    /** Moves a descriptor's position forward. */
    void skip(int descriptor, long count);

    /** Writes to a descriptor, and returns whether that worked. */
    boolean write(int descriptor, Bytes data);
  }
}
