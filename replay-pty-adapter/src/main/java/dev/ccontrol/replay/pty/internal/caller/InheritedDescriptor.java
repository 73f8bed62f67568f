package dev.ccontrol.replay.pty.internal.caller;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.pty.internal.caller.OpenFile.Kind;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.LinuxPipes;
import dev.ccontrol.replay.pty.internal.posix.NativeFailure;
import dev.ccontrol.replay.spi.CallerDescriptor;
import dev.ccontrol.replay.spi.ForeignStreams.Holder;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One of the caller's descriptors. It chooses the {@link StandIn} that a real program gets. */
final class InheritedDescriptor implements CallerDescriptor {
  private static final int READ_BYTES = 64 * 1024;
  private static final int CLOSE_CHECK_MILLIS = 100;

  /** Scripts keep locks on 9, as flock(1) shows it, or on a higher number. */
  private static final int FIRST_LOCK_NUMBER = 9;

  /**
   * What the rest of a call says about a descriptor.
   *
   * @param byPath whether an argument names it as {@code /dev/fd/N}
   * @param byNumber whether an argument is its number, as in {@code flock 9}
   * @param bothEnds whether the caller has both ends of this pipe, as of make's jobserver
   * @param inParent whether the caller's parent has the same file open
   */
  record Use(boolean byPath, boolean byNumber, boolean bothEnds, boolean inParent) {}

  private final int number;
  private final OpenFile file;
  private final String name;
  private final BooleanSupplier waitStopped;
  private final @Nullable Holder holder;
  private final ByteArrayOutputStream peeked = new ByteArrayOutputStream();
  private volatile @Nullable StandIn standIn;
  private @Nullable Fd own;
  private boolean closed;

  /** Whether {@link #own} is the caller's descriptor, rather than the same file opened anew. */
  private boolean shared;

  private long moved;

  /** How long {@link #peek} has waited since the last byte came. */
  private Duration silence = Duration.ZERO;

  /** How much a replay wrote before the real program took over, and writes the same again. */
  private final AtomicLong replayed = new AtomicLong();

  InheritedDescriptor(
      int number, OpenFile file, @Nullable Holder holder, BooleanSupplier waitStopped) {
    this.waitStopped = waitStopped;
    this.holder = holder;
    this.number = number;
    this.file = file;
    this.name = file.fileName();
  }

  OpenFile file() {
    return file;
  }

  /** Returns what the real program gets as its stdin, or empty if it must have a pipe. */
  Optional<StandIn> asStdin() {
    Optional<StandIn> copy = FileCopy.of(file, moved -> {}); // The console moves its own stdin.
    standIn = copy.orElse(null);
    return copy;
  }

  /** Returns what the real program gets, or empty if the descriptor is out of reach. */
  Optional<StandIn> forProgram(Use use) {
    Optional<StandIn> chosen = choose(use);
    standIn = chosen.orElse(null);
    return chosen;
  }

  private Optional<StandIn> choose(Use use) {
    boolean oneWay = file.readable() != file.writable();
    if (file.kind() == Kind.FILE) {
      return forFile(use, oneWay);
    }
    if (file.kind() == Kind.PIPE && oneWay && !use.bothEnds()) {
      return file.writable()
          ? relay()
          : LinuxPipes.lookahead(file.link())
              .map(pipe -> new InputRelay(pipe, takePeeked(), use.byPath() || use.byNumber()));
    }
    return file.kind() == Kind.NOTHING && !file.readable() ? relay() : open().map(Unobserved::new);
  }

  private Optional<StandIn> forFile(Use use, boolean oneWay) {
    boolean lock =
        use.byNumber()
            || (file.size() == 0
                && (number >= FIRST_LOCK_NUMBER || name.toLowerCase(Locale.ROOT).contains("lock")));
    Optional<StandIn> apart = Optional.empty();
    if (oneWay && !lock && file.readable()) {
      apart = FileCopy.of(file, this::moveBy);
    } else if (oneWay && !lock && (use.inParent() || file.appends())) {
      // Others may write to the file meanwhile. Only a pipe tells the program's bytes from theirs.
      apart = relay();
    }
    return apart.or(
        () -> open().map(fd -> new SharedFile(file, fd, replayed.get() + moved > 0, this::moveBy)));
  }

  /** The caller's descriptor itself, where we cannot tell what the program does with it. */
  private record Unobserved(Fd forProgram) implements StandIn {
    @Override
    public void close() {
      forProgram.close();
    }
  }

  private Optional<StandIn> relay() {
    return reach() == null
        ? Optional.empty()
        : Optional.of(new OutputRelay(this::pass, replayed.get()));
  }

  private Optional<Fd> open() {
    return Optional.ofNullable(reach()).map(fd -> Fd.duplicate(fd.number()));
  }

  private synchronized @Nullable Fd reach() {
    if (own == null && !closed) {
      try {
        Optional<Fd> callers = file.share();
        shared = callers.isPresent();
        own = callers.or(file::reopen).orElse(null);
      } catch (LinkageError e) {
        throw NativeFailure.of(e);
      }
    }
    return own;
  }

  private Fd own() {
    Fd fd = reach();
    if (fd == null) {
      throw new ReplayException(
          ErrorCode.E_IO, "cannot reach the caller's descriptor " + number + " through /proc");
    }
    return fd;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public Optional<Reading> reading() {
    return Optional.ofNullable(standIn).flatMap(StandIn::reading);
  }

  @Override
  public Bytes takeWritten() {
    StandIn given = standIn;
    return given == null ? Bytes.EMPTY : given.takeWritten();
  }

  @Override
  public Optional<Bytes> peek(int max, Duration patience) throws TimeoutException {
    if (!file.readable() || file.kind() == Kind.OTHER || file.kind() == Kind.SOCKET) {
      return Optional.empty();
    }
    if (file.kind() == Kind.FILE) {
      return Optional.of(FileBytes.read(file.link(), file.position(), file.position() + max));
    }
    synchronized (peeked) {
      while (peeked.size() < max) {
        if (silence.compareTo(patience) >= 0) {
          throw new TimeoutException();
        }
        int before = peeked.size();
        long start = System.nanoTime();
        if (!readMore(max - before)) {
          break;
        }
        silence =
            peeked.size() > before ? Duration.ZERO : silence.plusNanos(System.nanoTime() - start);
        if (peeked.size() > FileBytes.MAX) {
          throw FileBytes.tooMuch(FileBytes.MAX);
        }
      }
      return Optional.of(Bytes.of(peeked.toByteArray(), 0, Math.min(max, peeked.size())));
    }
  }

  /** Returns false at the end of the input, and once the caller has died. */
  private boolean readMore(int max) {
    byte[] buffer = new byte[Math.min(max, READ_BYTES)];
    if (own().await(Fd.READABLE, CLOSE_CHECK_MILLIS) == 0) {
      Optional.ofNullable(holder).ifPresent(Holder::waiting);
      if (waitStopped.getAsBoolean()) {
        throw new ReplayException(ErrorCode.E_IO, "stopped waiting for descriptor " + number);
      }
      // A pipe that was reopened after its last writer had left reports no event, but its end.
      try (Fd probe = file.reopenWithoutBlocking().orElse(null)) {
        return probe != null && keep(buffer, probe.read(buffer));
      }
    }
    return keep(buffer, own().read(buffer));
  }

  private boolean keep(byte[] buffer, int count) {
    peeked.write(buffer, 0, Math.max(count, 0));
    return count != Fd.END;
  }

  private Bytes takePeeked() {
    synchronized (peeked) {
      return Bytes.of(peeked.toByteArray());
    }
  }

  @Override
  public void consume(int max) {
    if (file.kind() == Kind.FILE) {
      moveBy(Math.min(max, Math.max(0, file.size() - file.position())));
    }
  }

  @Override
  public String fileName() {
    return name;
  }

  /** Puts the caller's position this far past where it was when the call began. */
  private synchronized void moveBy(long count) {
    if (count != moved) {
      Fd fd = reach();
      if (fd != null && shared) {
        fd.moveTo(file.position() + count);
      } else if (holder != null && count > moved) {
        holder.skip(number, count - moved);
      }
      moved = count;
    }
  }

  @Override
  public boolean writable() {
    return file.writable();
  }

  @Override
  public void write(Bytes data) {
    replayed.addAndGet(data.length());
    if (!pass(data) && file.kind() == Kind.FILE) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot write to " + name + " on descriptor " + number + "; is the disk full?");
    }
  }

  /** Returns false if the reader has gone, or the file takes no more. */
  private boolean pass(Bytes data) {
    Fd fd = reach();
    if (holder != null && needsHolder() && !file.appends()) {
      return data.isEmpty() || holder.write(number, data);
    }
    return fd != null && fd.writeFully(data);
  }

  private synchronized boolean needsHolder() {
    return file.kind() == Kind.FILE && !shared;
  }

  synchronized void close() {
    closed = true;
    Optional.ofNullable(own).ifPresent(Fd::close);
    Optional.ofNullable(standIn).ifPresent(StandIn::close);
  }
}
