package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.process.StdinPipe;
import dev.ccontrol.replay.pty.internal.process.Threads;
import dev.ccontrol.replay.spi.CallerDescriptor.Extent;
import dev.ccontrol.replay.spi.CallerDescriptor.Reading;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A pipe that the program reads. A thread fills it with a copy of what waits in the caller's pipe,
 * and removes from that only what the program has read.
 */
final class InputRelay implements StandIn {
  /** What fits into an empty pipe. */
  private static final int BLOCK = 64 * 1024;

  private static final long MIN_POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(50);
  private static final long MAX_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private static final long SETTLE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final Lookahead source;
  private final boolean named;
  private final Fd.Pipe pipe = Fd.pipe();
  private final StdinPipe input;
  private final Fd programsEnd;
  private final List<Bytes> read = new ArrayList<>();

  /** What a replay took from the caller's pipe before it missed. The program gets it first. */
  private Bytes takenEarlier;

  private Bytes offered = Bytes.EMPTY;
  private long consumed;
  private boolean sourceEnded;
  private boolean sourceGoesOn;
  private boolean closed;

  /** {@code named} says that an argument names the descriptor, so that even no input is input. */
  InputRelay(Lookahead source, Bytes takenEarlier, boolean named) {
    this.source = source;
    this.takenEarlier = takenEarlier;
    this.named = named;
    this.programsEnd = Fd.duplicate(pipe.reader().number());
    this.input = new StdinPipe(pipe);
  }

  @Override
  public Fd forProgram() {
    return programsEnd;
  }

  @Override
  public void started() {
    programsEnd.close();
    Threads.daemon("descriptor", this::relay).start();
  }

  private void relay() {
    while (offer(next())) {
      for (long pause = MIN_POLL_NANOS; !takeWhatWasRead(); ) {
        LockSupport.parkNanos(pause);
        pause = Math.min(2 * pause, MAX_POLL_NANOS);
      }
    }
  }

  private Bytes next() {
    synchronized (this) {
      if (!takenEarlier.isEmpty()) {
        return takenEarlier.slice(0, Math.min(BLOCK, takenEarlier.length()));
      }
    }
    return source.peek(BLOCK);
  }

  /** Returns false if there will be no more input, or no more reading. */
  private synchronized boolean offer(Bytes data) {
    if (closed) {
      return false;
    }
    if (data.isEmpty()) {
      sourceEnded = true;
      input.endInput();
      return false;
    }
    int count = input.write(data.toArray());
    offered = data.slice(0, Math.max(count, 0));
    sourceGoesOn = count == Fd.END;
    return count != Fd.END;
  }

  /** Returns whether the program has read all that it was offered, or will read no more. */
  private synchronized boolean takeWhatWasRead() {
    int count = closed ? 0 : (int) (input.consumed() - consumed);
    if (count > 0) {
      consumed += count;
      if (consumed <= FileBytes.MAX) {
        read.add(offered.slice(0, count));
      }
      offered = offered.slice(count, offered.length());
      if (takenEarlier.isEmpty()) {
        source.take(count);
      } else {
        takenEarlier = takenEarlier.slice(count, takenEarlier.length());
      }
    }
    return closed || offered.isEmpty();
  }

  @Override
  public synchronized Optional<Reading> reading() {
    takeWhatWasRead();
    if (consumed > FileBytes.MAX) {
      throw FileBytes.tooMuch(FileBytes.MAX);
    }
    return consumed > 0 || (named && sourceEnded)
        ? Optional.of(new Reading(Bytes.join(read), sourceEnded ? Extent.ALL : Extent.PART))
        : Optional.empty();
  }

  @Override
  public void finish() {
    // Whether the last bytes that were read are the last of all must not depend on timing.
    long deadline = System.nanoTime() + SETTLE_NANOS;
    while (mayBeAtEnd() && deadline - System.nanoTime() > 0) {
      LockSupport.parkNanos(MIN_POLL_NANOS);
    }
    close();
  }

  private synchronized boolean mayBeAtEnd() {
    return takeWhatWasRead() && consumed > 0 && !sourceEnded && !sourceGoesOn && !closed;
  }

  @Override
  public synchronized void close() {
    takeWhatWasRead();
    closed = true;
    programsEnd.close();
    input.close();
    source.close();
  }
}
