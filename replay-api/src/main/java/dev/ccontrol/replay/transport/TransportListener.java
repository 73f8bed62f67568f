package dev.ccontrol.replay.transport;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.text.Bytes;

/**
 * Receives what a program does. Calls come one at a time and in order, on any thread: a replayed
 * program answers inside {@link TransportFactory#open} and {@link Transport#write}. Blocking in a
 * call holds the program back, as a full pipe would.
 */
public interface TransportListener {
  /** The program wrote these bytes; never empty. */
  void output(Channel channel, Bytes data);

  /** The program has ended and all its output has been delivered. The last call. */
  void exited(ExitStatus status);

  /** The conversation cannot go on. The last call. */
  void failed(ReplayException failure);
}
