package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Os;
import java.io.IOException;
import java.nio.file.Files;
import java.util.OptionalLong;

/** A pipe to a program, which knows how much has been taken from it. Never blocks. */
public final class StdinPipe {
  private final Fd writer;

  /**
   * The end on which the unread bytes are counted. On Linux the writing end can tell, so we close
   * our reading end, and a write then notices when the program has closed its stdin.
   */
  private Fd measuredEnd;

  private long written;
  private long consumed;
  private boolean inputEnded;

  /** Takes a pipe over once the program has its own copy of the reading end. */
  public StdinPipe(Fd.Pipe pipe) {
    writer = pipe.writer();
    writer.setBlocking(false);
    measuredEnd = Os.LINUX ? writer : pipe.reader();
    if (Os.LINUX) {
      pipe.reader().close();
    }
  }

  Fd writer() {
    return writer;
  }

  /** Writes what fits, as {@link Fd#write} does. */
  public synchronized int write(byte[] bytes) {
    int count = writer.write(bytes);
    written += Math.max(count, 0);
    return count;
  }

  public synchronized long consumed() {
    int unread = measuredEnd.unread();
    if (unread >= 0) {
      consumed = written - unread;
    }
    return consumed;
  }

  synchronized boolean drained() {
    return consumed() == written;
  }

  synchronized boolean inputEnded() {
    return inputEnded;
  }

  /** Returns the pipe's inode on Linux while the input has not ended. */
  synchronized OptionalLong inode() {
    try {
      return Os.LINUX && !inputEnded
          ? OptionalLong.of((Long) Files.getAttribute(writer.procPath(), "unix:ino"))
          : OptionalLong.empty();
    } catch (IOException noProc) {
      return OptionalLong.empty();
    }
  }

  public synchronized void endInput() {
    if (!inputEnded && !drained() && Os.LINUX) {
      measuredEnd = Fd.open(writer.procPath().toString(), Os.O_NONBLOCK);
    }
    inputEnded = true;
    writer.close();
  }

  /** Closes the pipe, which makes the count final. */
  public synchronized void close() {
    consumed();
    inputEnded = true;
    writer.close();
    measuredEnd.close();
  }
}
