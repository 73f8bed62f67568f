package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/**
 * A descriptor that a caller has open for one call. A recording asks what the real program did with
 * it, and a replay does the same in its place. Thread-safe.
 */
public interface CallerDescriptor {
  /** How far a program read. */
  enum Extent {
    /** It stopped before the end. */
    PART,
    /** It read to the end. */
    ALL,
    /** It read a file but left the position as it was, so it may have read any part. */
    IN_PLACE
  }

  /** What a program read, from the position at which it got the descriptor. */
  record Reading(Bytes data, Extent extent) {}

  /** Returns the number under which the program gets it. */
  int number();

  /**
   * Returns what the real program has read so far, if anything.
   *
   * @throws dev.ccontrol.replay.error.ReplayException {@code E_IO} if that is too much to keep
   */
  Optional<Reading> reading();

  /** Returns what the real program has written since this was last called. */
  Bytes takeWritten();

  /**
   * Blocks until there are {@code max} bytes or the input ends, and returns them. A real program
   * that starts later still gets them. Empty if the descriptor is not open for reading.
   *
   * @throws TimeoutException if nothing has come for as long as {@code patience}, counting the time
   *     that earlier calls have waited since the last byte
   */
  Optional<Bytes> peek(int max, Duration patience) throws TimeoutException;

  /** Moves the caller's position past the bytes that {@link #peek} returns for {@code max}. */
  void consume(int max);

  /** Returns the last part of the path of the file that it leads to. */
  String fileName();

  /** Returns whether it is open for writing. */
  boolean writable();

  /** Writes all the bytes, or as many as are read before the reader goes away. */
  void write(Bytes data);
}
