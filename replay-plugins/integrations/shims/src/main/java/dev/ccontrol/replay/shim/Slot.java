package dev.ccontrol.replay.shim;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A channel that serves one shim script after another: two FIFOs, a file for the script that ends
 * the call, and a file whose existence says that the slot is taken.
 *
 * <p>A slot is offered again only after its script has ended, so nothing of one call can reach the
 * next. If a script is killed before it has reported anything, its slot stays taken.
 */
final class Slot implements AutoCloseable {
  private final Path orders;
  private final Path reports;
  private final Path script;
  private final Path taken;
  private final List<Fifo> open = new ArrayList<>();
  private boolean closed;

  /** This side of the FIFOs, for one call. */
  record Connection(Slot slot, Fifo orders, Fifo reports) {}

  /** Makes a slot that counts as taken, so that no script uses it before {@link #awaitScript}. */
  Slot(Path folder, int number) throws IOException {
    this.orders = folder.resolve(number + ".orders");
    this.reports = folder.resolve(number + ".reports");
    this.script = folder.resolve(number + ".sh");
    this.taken = Files.createFile(folder.resolve(number + ".taken"));
  }

  Path orders() {
    return orders;
  }

  Path reports() {
    return reports;
  }

  boolean isTaken() {
    return Files.exists(taken);
  }

  /**
   * Offers the slot, and blocks until a script has begun to report. Empty if this is closed.
   *
   * @param offered run as soon as a script can take the slot
   */
  Optional<Connection> awaitScript(Runnable offered) throws IOException {
    Connection connection;
    Fifo placeholder;
    synchronized (this) {
      if (closed) {
        return Optional.empty();
      }
      closeFifos();
      // Without a writer of our own, reading would meet the end before any script has come.
      placeholder = kept(Fifo.both(reports));
      Fifo reading = kept(Fifo.readingBeside(reports));
      connection = new Connection(this, kept(Fifo.both(orders)), reading);
      connection.orders.discardContent();
      // The last answer may hold a secret.
      Files.deleteIfExists(script);
      Files.delete(taken);
    }
    offered.run();
    boolean came = connection.reports.awaitData();
    placeholder.close();
    return came ? Optional.of(connection) : Optional.empty();
  }

  private Fifo kept(Fifo fifo) {
    open.add(fifo);
    return fifo;
  }

  /** Writes what the script runs when it is ordered to end. */
  void writeScript(Bytes text) throws IOException {
    try (var file = FileChannel.open(script, CREATE, WRITE)) {
      for (ByteBuffer rest = text.asBuffer(); rest.hasRemaining(); ) {
        file.write(rest);
      }
    }
  }

  private void closeFifos() {
    open.forEach(Fifo::close);
    open.clear();
  }

  /** Ends a wait for a script. A script that comes later, or still waits for orders, fails. */
  @Override
  public synchronized void close() {
    closed = true;
    closeFifos();
  }
}
