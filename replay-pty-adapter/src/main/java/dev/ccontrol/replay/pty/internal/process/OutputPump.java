package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a program's output and hands it to the listener. Used by one thread. */
final class OutputPump {
  /**
   * The most that is read after the program has ended. No terminal or pipe buffers more, so any
   * further output is another process's.
   */
  private static final int MAX_BUFFERED = 1 << 20;

  private static final int BATCH_BYTES = 64 * 1024;
  private static final int BUSY_READ_BYTES = 1024;
  private static final int MAX_LINGER_MILLIS = 2000;

  /** One stream of output. */
  record Source(Fd fd, Channel channel) {}

  private final List<Source> sources;
  private final byte[] buffer;
  private final int lingerMillis;

  private byte[] batch = new byte[0];
  private volatile long lastOutputNanos = System.nanoTime();
  private volatile boolean stopped;
  private volatile boolean delivering;

  /**
   * Creates a pump.
   *
   * @param readBytes the most that one read can return
   * @param lingerMillis how long to wait for more output after the program has ended, if one of its
   *     children still has the stream open
   */
  OutputPump(List<Source> sources, int readBytes, int lingerMillis) {
    this.sources = new ArrayList<>(sources);
    this.buffer = new byte[readBytes];
    this.lingerMillis = lingerMillis;
  }

  /** Returns when the child has ended and all that it wrote is delivered, or once stopped. */
  void run(ChildProcess child, TransportListener listener) {
    while (!stopped && !child.ended()) {
      int[] ready = await(child.endNotice(), -1);
      if (ready[ready.length - 1] != 0) {
        break;
      }
      deliver(ready, listener);
    }
    drain(listener);
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MAX_LINGER_MILLIS);
    while (lingerMillis > 0 && !stopped && !sources.isEmpty() && System.nanoTime() - deadline < 0) {
      int[] ready = await(null, lingerMillis);
      if (Arrays.stream(ready).allMatch(events -> events == 0)) {
        break;
      }
      deliver(ready, listener);
    }
  }

  /**
   * After {@link #run}, returns whether reading stopped while a process could still write to it.
   */
  boolean leftOpen() {
    return lingerMillis > 0 && !sources.isEmpty();
  }

  /** Makes no further call to the listener. May be called on any thread. */
  void stop() {
    stopped = true;
  }

  /** Returns whether output may have been read that the listener has not had yet. */
  boolean isDelivering() {
    return delivering;
  }

  long lastOutputNanos() {
    return lastOutputNanos;
  }

  private int[] await(@Nullable Fd also, int timeoutMillis) {
    var fds = new ArrayList<Fd>(3);
    for (Source source : sources) {
      fds.add(source.fd());
    }
    if (also != null) {
      fds.add(also);
    }
    int[] events = new int[fds.size()];
    Arrays.fill(events, Fd.READABLE);
    return Fd.poll(fds, events, timeoutMillis);
  }

  private void deliver(int[] ready, TransportListener listener) {
    List<Source> polled = List.copyOf(sources);
    delivering = true;
    for (int i = 0; i < polled.size(); i++) {
      if (ready[i] != 0) {
        deliver(polled.get(i), listener);
      }
    }
    delivering = false;
  }

  private void drain(TransportListener listener) {
    for (Source source : List.copyOf(sources)) {
      int total = 0;
      int count;
      do {
        count = deliver(source, listener);
        total += count;
      } while (count > 0 && total < MAX_BUFFERED);
    }
  }

  /**
   * Delivers what can be read now, and returns its length. Fast output is batched into large calls.
   */
  private int deliver(Source source, TransportListener listener) {
    int length = 0;
    int count;
    do {
      count = source.fd().read(buffer);
      if (count > 0) {
        if (length + count > batch.length) {
          batch = Arrays.copyOf(batch, 2 * (length + count));
        }
        System.arraycopy(buffer, 0, batch, length, count);
        length += count;
      }
    } while (count >= BUSY_READ_BYTES && length < BATCH_BYTES);
    if (count == Fd.END) {
      sources.remove(source);
    }
    if (stopped || length == 0) {
      return 0;
    }
    listener.output(source.channel(), Bytes.of(batch, 0, length));
    lastOutputNanos = System.nanoTime();
    return length;
  }
}
