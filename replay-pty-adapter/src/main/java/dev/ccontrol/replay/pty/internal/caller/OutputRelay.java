package dev.ccontrol.replay.pty.internal.caller;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.process.Threads;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;

/**
 * A pipe that the program writes to. A thread passes its bytes on to the caller, and keeps them.
 */
final class OutputRelay implements StandIn {
  private static final int READ_BYTES = 64 * 1024;

  /** No pipe holds more, so what comes after this much is from a process that was left running. */
  private static final int MAX_BUFFERED = 1 << 20;

  private final Predicate<Bytes> target;
  private final long alreadyWritten;
  private final Fd.Pipe pipe = Fd.pipe();
  private final Fd.Pipe endNotice = Fd.pipe();
  private final CountDownLatch drained = new CountDownLatch(1);
  private final List<Bytes> written = new ArrayList<>();
  private long total;
  private volatile boolean ended;

  /**
   * Makes the pipe.
   *
   * @param target writes to the caller's descriptor, and returns false if its reader has gone
   * @param alreadyWritten how many of the first bytes the caller has had from a replay
   */
  OutputRelay(Predicate<Bytes> target, long alreadyWritten) {
    this.alreadyWritten = alreadyWritten;
    this.target = target;
  }

  @Override
  public Fd forProgram() {
    return pipe.writer();
  }

  @Override
  public void started() {
    pipe.writer().close();
    pipe.reader().setBlocking(false);
    Threads.daemon("descriptor", this::relay).start();
  }

  private void relay() {
    byte[] buffer = new byte[READ_BYTES];
    int[] events = {Fd.READABLE, Fd.READABLE};
    try {
      for (int left = MAX_BUFFERED; left > 0; ) {
        boolean last = ended;
        int count = pipe.reader().read(buffer);
        if (count == Fd.END
            || (count == 0 && last)
            || !target.test(keep(Bytes.of(buffer, 0, count)))) {
          return;
        }
        if (count == 0) {
          Fd.poll(List.of(pipe.reader(), endNotice.reader()), events, -1);
        }
        left -= last ? count : 0;
      }
    } finally {
      close(); // If the caller's reader has gone, the program now finds that out too.
    }
  }

  /** Returns the part that is new to the caller. */
  private synchronized Bytes keep(Bytes data) {
    int known = (int) Math.max(0, Math.min(data.length(), alreadyWritten - total));
    total += data.length();
    if (total <= FileState.MAX_BYTES) {
      written.add(data);
    }
    return data.slice(known, data.length());
  }

  @Override
  public synchronized Bytes takeWritten() {
    if (total > FileState.MAX_BYTES) {
      throw FileBytes.tooMuch(FileState.MAX_BYTES);
    }
    Bytes all = Bytes.join(written);
    written.clear();
    return all;
  }

  @Override
  public void finish() {
    ended = true;
    endNotice.writer().close();
    Uninterruptibles.awaitUninterruptibly(drained);
  }

  @Override
  public void close() {
    endNotice.close();
    pipe.close();

    drained.countDown();
  }
}
