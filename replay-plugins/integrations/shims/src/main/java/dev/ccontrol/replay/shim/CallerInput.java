package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.spi.CallerProcess.WaitingInput;
import dev.ccontrol.replay.spi.ForeignStreams;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The stdin of one call. Thread-safe. */
final class CallerInput {

  private static final Duration WRITER_WAIT = Duration.ofMillis(250);

  /** More than the call log keeps, so that it can say when there was more. */
  private static final int MOST_WAITING = 512 * 1024;

  private final ShimProcess shim;
  private final boolean empty;
  private @Nullable Lookahead view;
  private boolean reading;
  private Optional<ProcessHandle> reader = Optional.empty();
  private boolean closed;
  private volatile boolean waiting;

  /** {@code empty} says that the program gets no input, whatever the caller's stdin is. */
  CallerInput(ShimProcess shim, boolean empty) {
    this.shim = shim;
    this.empty = empty;
  }

  /** Returns a view of a pipe or a file that Linux lets us open too. */
  synchronized Optional<Lookahead> lookahead() {
    Optional<Lookahead> found = empty || closed ? Optional.of(new EmptyInput()) : open();
    view = found.orElse(null);
    return found;
  }

  private Optional<Lookahead> open() {
    Optional<Path> stdin = stdin();
    return stdin
        .flatMap(path -> CallerConsole.STREAMS.flatMap(streams -> streams.lookahead(path)))
        .map(found -> new TrackedView(found, Files.isRegularFile(stdin.orElseThrow())));
  }

  /** Tells the shim script to read once from its stdin, and returns what it read. */
  Bytes read(int max) {
    synchronized (this) {
      Optional<String> started = closed ? Optional.empty() : shim.startReading(max);
      if (started.isEmpty()) {
        return Bytes.EMPTY;
      }
      reading = true;
      reader = shim.child(started.get());
    }
    waiting = true;
    try {
      return shim.input();
    } finally {
      waiting = false;
      stopReading("done");
    }
  }

  /**
   * Returns what waits on a pipe or file, and takes none of it. The writer of a pipe gets a moment
   * to finish. What ccontrol itself has as stdin was not meant for one call, and is left out.
   */
  WaitingInput waiting() {
    if (empty || shim.proc().filter(ProcEntry::stdinIsOurs).isPresent()) {
      return WaitingInput.NONE;
    }
    return stdin()
        .flatMap(path -> CallerConsole.STREAMS.map(streams -> waitingAt(path, streams)))
        .orElse(WaitingInput.UNKNOWN);
  }

  private static WaitingInput waitingAt(Path stdin, ForeignStreams streams) {
    boolean ended = streams.awaitNoWriter(stdin, WRITER_WAIT);
    try (Lookahead ahead =
        ended || streams.hasData(stdin) ? streams.lookahead(stdin).orElse(null) : null) {
      return ahead == null
          ? WaitingInput.UNKNOWN
          : new WaitingInput(ahead.peek(MOST_WAITING), ended);
    }
  }

  private Optional<Path> stdin() {
    return shim.proc().map(ProcEntry::stdin);
  }

  /** Returns whether the program gets no input, whatever the caller's stdin is. */
  boolean isEmpty() {
    return empty;
  }

  /** Returns whether a read or a peek is blocked. */
  boolean isWaiting() {
    return waiting;
  }

  private synchronized void stopReading(String how) {
    if (reading) {
      reading = false;
      shim.order("unread " + how);
    }
  }

  /** Stops any read in progress, and leaves the input that was not taken for the next reader. */
  synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    if (reading && shim.gone()) {
      reader.ifPresent(ProcessHandle::destroyForcibly);
    }
    stopReading("now");
    if (view != null) {
      view.close();
    }
  }

  /** Notes when a peek is blocked. For a file, it has the script skip what was taken at the end. */
  private final class TrackedView implements Lookahead {
    private final Lookahead source;
    private final boolean file;
    private final AtomicLong taken = new AtomicLong();

    TrackedView(Lookahead source, boolean file) {
      this.source = source;
      this.file = file;
    }

    @Override
    public Bytes peek(int max) {
      waiting = true;
      try {
        return source.peek(max);
      } finally {
        waiting = false;
      }
    }

    @Override
    public void take(int count) {
      source.take(count);
      taken.addAndGet(count);
    }

    @Override
    public void close() {
      if (file && taken.get() > 0) {
        shim.order("skip " + taken.get());
      }
      source.close();
    }
  }

  private static final class EmptyInput implements Lookahead {
    @Override
    public Bytes peek(int max) {
      return Bytes.EMPTY;
    }

    @Override
    public void take(int count) {}

    @Override
    public void close() {}
  }
}
