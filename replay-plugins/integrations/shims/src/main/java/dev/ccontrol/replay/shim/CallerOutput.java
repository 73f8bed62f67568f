package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The stdout and stderr of one call, and its ending. Output is held back at first: if the call ends
 * at once, the shim prints it with builtins. Otherwise it streams through a {@code cat} for each
 * channel. Thread-safe.
 */
final class CallerOutput {
  private static final int MOST_HELD = 64 * 1024;

  private final ShimProcess shim;
  private final List<Chunk> held = new ArrayList<>();
  private final Map<Channel, Optional<Fifo>> relays = new ConcurrentHashMap<>();
  private int heldBytes;
  private volatile boolean streaming;
  private volatile boolean closed;

  CallerOutput(ShimProcess shim) {
    this.shim = shim;
  }

  /** Returns false if the channel is no longer read. */
  boolean write(Channel channel, Bytes data) {
    if (!streaming && hold(channel, data)) {
      return true;
    }
    stream();
    return relay(channel, data);
  }

  private synchronized boolean hold(Channel channel, Bytes data) {
    if (streaming || closed || data.length() > MOST_HELD - heldBytes) {
      return false;
    }
    held.add(new Chunk(0, channel, data));
    heldBytes += data.length();
    return true;
  }

  /** Passes on what is held, and all later output as it comes. */
  synchronized void stream() {
    if (!streaming && !closed) {
      held.forEach(chunk -> relay(chunk.channel(), chunk.data()));
      held.clear();
      streaming = true;
    }
  }

  private boolean relay(Channel channel, Bytes data) {
    Optional<Fifo> relay = closed ? Optional.empty() : relays.computeIfAbsent(channel, shim::relay);
    if (closed) {
      relay.ifPresent(Fifo::close);
    }
    return relay.isPresent() && relay.get().write(data);
  }

  /** Takes no more output, and ends a blocked {@link #write}. */
  void close() {
    closed = true;
    relays.values().forEach(relay -> relay.ifPresent(Fifo::close));
  }

  /** Has the shim print what is held and then a message on stderr, and end with this status. */
  void end(String message, ExitStatus status) {
    close();
    var script = new StringBuilder(relays.isEmpty() ? "" : "cc_drain\n");
    // From here on a signal ends the shim, as it would a program that is blocked in a write.
    script.append("trap - HUP INT QUIT TERM USR1 USR2 ALRM WINCH PIPE\n");
    synchronized (this) {
      held.forEach(chunk -> print(script, chunk.channel(), chunk.data()));
    }
    if (!message.isEmpty()) {
      print(script, Channel.STDERR, Bytes.utf8(message));
    }
    script.append(status.signal() == null ? "exit " : "cc_load; cc_die " + status.signal() + " ");
    shim.end(Bytes.ofLatin1(script.append(status.code()).append('\n').toString()));
  }

  /**
   * Adds a command that prints these bytes. All that a shell or printf could take for syntax, and
   * all that a locale could change, is written as an octal escape.
   */
  private static void print(StringBuilder script, Channel channel, Bytes data) {
    script.append("printf '");
    for (int i = 0; i < data.length(); i++) {
      int b = data.get(i);
      if (b < ' ' || b > '~' || b == '\'' || b == '\\' || (i == 0 && b == '-')) {
        script.append('\\').append(b >> 6).append((b >> 3) & 7).append(b & 7);
      } else if (b == '%') {
        script.append("%%");
      } else {
        script.append((char) b);
      }
    }
    script.append(
        channel == Channel.STDOUT
            ? "' 2>/dev/null || { cc_load; cc_unwritable; }\n"
            : "' >&2 2>/dev/null\n");
  }
}
