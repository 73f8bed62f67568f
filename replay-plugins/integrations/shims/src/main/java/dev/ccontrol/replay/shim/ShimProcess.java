package dev.ccontrol.replay.shim;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.spi.ForeignStreams;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Talks to one running shim script over its slot. {@code shim.sh} describes the protocol. */
final class ShimProcess implements AutoCloseable {
  private static final String SIGNAL = "signal ";
  private static final String ANSWER = "answer ";

  private final Slot.Connection connection;
  private final ShimFolder folder;
  private final Executor threads;
  private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();
  private final List<Signal> earlySignals = new ArrayList<>();
  private final AtomicBoolean listening = new AtomicBoolean();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final long pid;
  private final @Nullable ProcEntry proc;
  private final CallRequest request;
  private volatile Consumer<Signal> signals = signal -> {};
  private volatile @Nullable StreamFifo input;

  /** Keeps this call's threads away from the slot once that serves the next call. */
  private final Object slotLock = new Object();

  private boolean closed;
  private boolean slotReleased;
  private volatile boolean toldToEnd;
  private volatile @Nullable ReplayException failure;

  private record StreamFifo(Path path, Fifo end) {}

  /**
   * Reads the description of the call. The environment comes from {@code /proc} if possible,
   * because the script's shell changes some variables.
   *
   * @throws IOException if the script has been killed meanwhile
   */
  ShimProcess(Slot.Connection connection, ShimFolder folder, Path processes, Executor threads)
      throws IOException {
    this.connection = connection;
    this.folder = folder;
    this.threads = threads;
    skipTo("call");
    this.pid = Long.parseLong(field().text());
    int stdin = Integer.parseInt(field().text());
    String program = field().text();
    Bytes cwd = field();
    String streams = field().text();
    var args = new ArrayList<Bytes>();
    for (int left = Integer.parseInt(field().text()); left > 0; left--) {
      args.add(field());
    }
    this.proc = ProcEntry.find(processes.resolve(Long.toString(pid)), stdin, connection.slot());
    this.request =
        new CallRequest(
            program,
            args,
            cwd,
            environment(),
            streams.startsWith("null"),
            streams.contains(" terminal"),
            !streams.contains(" other"),
            streams.endsWith(" same"));
  }

  private Bytes environment() throws IOException {
    if (proc != null) {
      return proc.environment();
    }
    String separator = UUID.randomUUID().toString();
    order("environment " + separator);
    skipTo("environment");
    var parts = new ArrayList<Bytes>();
    for (Bytes each = field(); !each.isEmpty(); each = field()) {
      parts.add(each.concat(Bytes.of(new byte[1])));
    }
    return Bytes.ofLatin1(Bytes.join(parts).latin1().replace(separator, "\0"));
  }

  /** Reads up to a report, and keeps the signals that come before it. */
  private void skipTo(String wanted) throws IOException {
    for (String report = field().text(); !report.equals(wanted); report = field().text()) {
      handle(report, earlySignals::add);
    }
  }

  private Bytes field() throws IOException {
    return connection.reports().readField();
  }

  private void handle(String report, Consumer<Signal> onSignal) {
    if (report.startsWith(SIGNAL)) {
      Signal.named(report.substring(SIGNAL.length())).ifPresent(onSignal);
    } else if (report.startsWith(ANSWER)) {
      answers.add(Optional.of(report.substring(ANSWER.length())));
    }
  }

  CallRequest request() {
    return request;
  }

  /** Empty on other systems than Linux, and if the script runs in another PID namespace. */
  Optional<ProcEntry> proc() {
    return Optional.ofNullable(proc);
  }

  /** Returns what the real program is to inherit, if the script can be seen in {@code /proc}. */
  Optional<Inheritance> inheritance(ForeignStreams streams) {
    return proc().map(entry -> entry.inheritance(streams, new ShimDescriptors(this, folder)));
  }

  /** Says who gets the signals that the script reports. Its end is passed on as KILL. */
  void onSignal(Consumer<Signal> receiver) {
    signals = receiver;
  }

  /** Begins to follow the script's reports. A call that ends at once does without that thread. */
  void listen() {
    if (!listening.getAndSet(true)) {
      threads.execute(this::followReports);
    }
  }

  private void followReports() {
    try {
      earlySignals.forEach(signals);
      while (connection.reports().awaitData()) {
        handle(field().text(), signals);
      }
    } catch (IOException killedWhileReporting) {
      // That is an end like any other.
    } finally {
      ended.complete(true);
      answers.add(Optional.empty());
      signals.accept(Signal.KILL);
    }
  }

  /** Blocks until the script has ended. False if the wait was cut short by {@link #kill}. */
  boolean awaitEnd() {
    signals = signal -> {};
    if (!listening.getAndSet(true)) {
      followReports();
    }
    ended.join();
    synchronized (slotLock) {
      slotReleased = true;
      return connection.reports().isOpen();
    }
  }

  boolean gone() {
    return ended.isDone();
  }

  void order(String line) {
    synchronized (slotLock) {
      if (!closed) {
        connection.orders().write(Bytes.utf8(line + "\n"));
      }
    }
  }

  /** Gives an order that has an answer, and waits for it; empty if the shim has gone. */
  synchronized Optional<String> ask(String line) {
    listen();
    order(line);
    try {
      Optional<String> answer = answers.take();
      if (answer.isEmpty()) {
        answers.add(answer);
      }
      return answer;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  /** Finds a process that the shim says it has started. */
  Optional<ProcessHandle> child(String id) {
    return ProcessHandle.of(Long.parseLong(id))
        .filter(child -> child.parent().map(parent -> parent.pid() == pid).orElse(false));
  }

  /** Has the script start one read of its stdin, and returns the reader's process id. */
  synchronized Optional<String> startReading(int max) {
    StreamFifo fifo = input;
    if (fifo == null) {
      try {
        Path path = folder.takeFifo();
        fifo = new StreamFifo(path, Fifo.reading(path));
      } catch (IOException e) {
        throw noFifo(e);
      }
      input = fifo;
    }
    return ask("read " + fifo.path.getFileName() + " " + max);
  }

  /** Waits for the bytes that {@link #startReading} produces. */
  Bytes input() {
    return requireNonNull(input).end.readToEnd();
  }

  /** Has the script copy a new FIFO to the caller's stdout or stderr. Empty if it has gone. */
  Optional<Fifo> relay(Channel channel) {
    try {
      Path path = folder.takeFifo();
      Fifo fifo = Fifo.writing(path);
      if (ask((channel == Channel.STDOUT ? "out " : "err ") + path.getFileName()).isEmpty()) {
        fifo.close();
      }
      path.toFile().delete();
      return Optional.of(fifo).filter(Fifo::isOpen);
    } catch (IOException e) {
      fail(noFifo(e));
      return Optional.empty();
    }
  }

  private void fail(ReplayException reason) {
    failure = reason;
    order("fail " + reason.detail().replace('\n', ' '));
  }

  /** Returns why the script could not be given its answer, if that happened. */
  Optional<ReplayException> failure() {
    return Optional.ofNullable(failure);
  }

  private static ReplayException noFifo(IOException cause) {
    return new ReplayException(
        ErrorCode.E_IO,
        "cannot make a file for a shimmed call (" + cause + "). Make room in TMPDIR.",
        cause);
  }

  /** Has the script run these commands, the last of which ends it. */
  void end(Bytes commands) {
    try {
      connection.slot().writeScript(commands);
      order("end");
      toldToEnd = true;
    } catch (IOException e) {
      fail(noFifo(e));
    }
  }

  /** Gives no more orders. A script that has not been told how to end then fails with 10. */
  @Override
  public void close() {
    synchronized (slotLock) {
      if (!closed && !toldToEnd) {
        connection.orders().close();
      }
      closed = true;
    }
    StreamFifo fifo = input;
    if (fifo != null) {
      fifo.end.close();
      fifo.path.toFile().delete();
    }
  }

  /** Like {@link #close}, and counts the script as ended even if it is stuck. */
  void kill() {
    close();
    synchronized (slotLock) {
      if (!slotReleased) {
        connection.reports().close();
      }
    }
  }

  long pid() {
    return pid;
  }
}
