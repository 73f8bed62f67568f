package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.transport.TransportFactory;
import java.util.Collection;
import java.util.Optional;

/**
 * What a program would inherit from its caller besides its {@link Launch}: descriptors, umask,
 * ignored signals and controlling terminal. An instance serves one call, and looks at the caller
 * only when it is asked. Thread-safe.
 */
public interface Inheritance extends AutoCloseable {
  /** A {@link Console} that belongs to a process on this machine. */
  interface Source {
    /** Returns what the next call inherits; empty where the system does not tell. */
    Optional<Inheritance> inheritance();
  }

  /** Returns whether the caller ignores a signal. */
  boolean ignores(Signal signal);

  /** Returns the caller's descriptors from 3 on, in order. */
  Collection<CallerDescriptor> descriptors();

  /** Returns the caller's stdin if that is a regular file, unless {@link #pipeStdin} was called. */
  Optional<CallerDescriptor> stdinFile();

  /**
   * Returns a factory whose one program inherits all this. A factory that starts no local process
   * is returned as it is.
   */
  TransportFactory passedOnBy(TransportFactory live);

  /** Keeps the program's stdin a pipe even if the caller's is a file. Call it before the start. */
  void pipeStdin();

  /** Returns whether the real program has started, and reads {@link #stdinFile} by itself. */
  boolean readsStdinFile();

  /**
   * Starts a command that is neither recorded nor replayed, as the caller would have: on its
   * streams and in its process group. The result has no streams. Returns empty if a {@code
   * ProcessBuilder} would start it just the same.
   */
  Optional<Process> startUnrecorded(Launch command);

  /** Makes a {@link CallerDescriptor#peek} that waits, now or later, throw {@code E_IO}. */
  void stopWaiting();

  /** Lets go of the descriptors. What the program has read and written can still be asked. */
  @Override
  void close();
}
