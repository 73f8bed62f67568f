package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.spi.CallerDescriptor.Extent;
import dev.ccontrol.replay.spi.CallerDescriptor.Reading;
import dev.ccontrol.replay.text.Bytes;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * The caller's own descriptor of a regular file, so that the program can lock it and seek in it.
 * What the file gains counts as written by the program, and what the position passes as read.
 */
final class SharedFile implements StandIn {
  private final OpenFile file;
  private final Fd fd;
  private final LongConsumer moveCaller;
  private final long firstWritten;
  private final long modifiedAtStart;
  private Optional<Reading> reading = Optional.empty();
  private Bytes written = Bytes.EMPTY;
  private boolean closed;

  /**
   * Notes how the file is before the program starts.
   *
   * @param rewind whether a replay has moved the position, and the program is to start over
   * @param moveCaller told at the end by how many bytes the program moved the position
   */
  SharedFile(OpenFile file, Fd fd, boolean rewind, LongConsumer moveCaller) {
    if (rewind) {
      fd.moveTo(file.position());
    }
    this.moveCaller = moveCaller;
    this.file = file;
    this.fd = fd;
    this.firstWritten = file.appends() ? file.size() : file.position();
    this.modifiedAtStart = fd.procPath().toFile().lastModified();
  }

  @Override
  public Fd forProgram() {
    return fd;
  }

  @Override
  public synchronized Optional<Reading> reading() {
    return reading;
  }

  @Override
  public synchronized Bytes takeWritten() {
    Bytes all = written;
    written = Bytes.EMPTY;
    return all;
  }

  /** Looks only now, because the program may go back and change what it wrote. */
  @Override
  public synchronized void finish() {
    if (closed) {
      return;
    }
    long size = fd.procPath().toFile().length();
    long position = fd.position();
    if (file.writable()
        && (size != file.size() || fd.procPath().toFile().lastModified() != modifiedAtStart)) {
      // The position stays behind if the program opened /dev/fd/N.
      long end = size > file.size() || position == file.position() ? size : position;
      written = FileBytes.read(fd.procPath(), firstWritten, end);
    } else if (file.readable() && position > file.position()) {
      Bytes data = FileBytes.read(fd.procPath(), file.position(), position);
      reading = Optional.of(new Reading(data, position >= size ? Extent.ALL : Extent.PART));
    }
    close();
    moveCaller.accept(position - file.position());
  }

  @Override
  public synchronized void close() {
    closed = true;
    fd.close();
  }
}
