package dev.ccontrol.replay.console;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import java.util.Optional;

/** A stdin, stdout and stderr that a program can be connected to; by default this process's own. */
public interface Console {
  /** Returns the terminal's size if stdin and stdout are both terminals, else empty. */
  Optional<TerminalSize> terminal();

  /** Returns whether stdout is a terminal, whatever stdin is. */
  default boolean writesToTerminal() {
    return terminal().isPresent();
  }

  /**
   * Takes the console over until the result is closed. One attachment exists at a time.
   *
   * @param rawKeys whether a terminal hands over each key unprocessed and unechoed, Ctrl-C
   *     included, and shows output untranslated; means nothing on pipes
   */
  Attachment attach(boolean rawKeys, Events events);

  /** The console in use. Reading, writing and closing may happen on different threads. */
  interface Attachment extends AutoCloseable {
    /**
     * Blocks for input, and takes no more than {@code max} bytes from stdin. Returns empty bytes at
     * the end of input and once this attachment is closed.
     */
    Bytes read(int max);

    /**
     * Returns whether others read stdin after the program, as in a {@code while read} loop. A
     * program on pipes is then given its input through {@link #lookahead}, or else only when it
     * waits for some.
     */
    default boolean sharesInput() {
      return false;
    }

    /**
     * Returns a view of a shared stdin to use instead of {@link #read}, if there can be one. Asked
     * at most once; the attachment closes it.
     */
    default Optional<Lookahead> lookahead() {
      return Optional.empty();
    }

    /** Writes all the bytes, unbuffered. Returns false if the reader has gone away. */
    boolean write(Channel channel, Bytes data);

    /** Returns whether stdout's reader has gone away, without writing to it. */
    boolean outputClosed();

    /**
     * Called regularly while a replay prints nothing. {@code idle} is true if the replay can go on
     * only after more input or a signal.
     */
    default void replayIdle(boolean idle) {}

    /**
     * Does what Ctrl-Z does at a terminal that is not raw: gives the terminal back as it was, and
     * stops the caller's job. Returns when the job goes on, with the terminal raw again.
     */
    default void suspend() {}

    /** Puts the terminal and signal handling back as they were, and wakes a blocked read. */
    @Override
    void close();
  }

  /** What happens to the console while it is attached. Called on any thread. */
  interface Events {
    /** The window changed size. */
    void resized(TerminalSize size);

    /** This process got SIGINT, SIGTERM or SIGHUP, which while attached do not end it. */
    void signalled(Signal signal);
  }
}
