package dev.ccontrol.replay.shim;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A channel that serves one shim script after another: two FIFOs, a file for the script that ends
 * the call, and a file whose existence says that the slot is taken.
 *
 * <p>A slot is offered again only after its script has ended, so nothing of one call can reach the
 * next. If a script is killed before it has reported anything, its slot stays taken.
 */
final class Slot implements AutoCloseable {
  private static final Bytes BLANK = Bytes.utf8("\n".repeat(4096));

  private final Path orders;
  private final Path reports;
  private final Path script;
  private final Path taken;
  private @Nullable Connection connection;
  private @Nullable Fifo placeholder;
  private @Nullable FileChannel scriptFile;
  private int scriptLength;
  private boolean closed;

  /** This side of the FIFOs. It is kept from one call to the next, unless a call closes a part. */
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
    Connection current;
    Fifo ownWriter;
    synchronized (this) {
      if (closed) {
        return Optional.empty();
      }
      // Without a writer of our own, reading would meet the end before any script has come.
      placeholder = ownWriter = Fifo.both(reports);
      current = connection;
      if (current == null || !current.orders.isOpen()) {
        Fifo reading = current == null ? Fifo.reading(reports) : current.reports;
        connection = current = new Connection(this, Fifo.both(orders), reading);
      }
      current.orders.discardContent();
      eraseScript();
      Files.delete(taken);
    }
    offered.run();
    boolean came = current.reports.awaitData();
    ownWriter.close();
    return came ? Optional.of(current) : Optional.empty();
  }

  /** Writes what the script runs when it is ordered to end. */
  synchronized void writeScript(Bytes text) throws IOException {
    if (closed) {
      return;
    } else if (scriptFile == null) {
      scriptFile = FileChannel.open(script, CREATE, WRITE);
    }
    scriptLength = text.length();
    for (ByteBuffer rest = text.asBuffer(); rest.hasRemaining(); ) {
      scriptFile.write(rest, rest.position());
    }
  }

  /** The last answer may hold a secret. Writing over a short one is quicker than truncating it. */
  private void eraseScript() throws IOException {
    if (scriptLength > BLANK.length()) {
      requireNonNull(scriptFile).truncate(0);
    } else if (scriptLength > 0) {
      writeScript(BLANK.slice(0, scriptLength));
    }
    scriptLength = 0;
  }

  /** Ends a wait for a script. A script that comes later, or still waits for orders, fails. */
  @Override
  public synchronized void close() {
    closed = true;
    if (connection != null) {
      connection.orders.close();
      connection.reports.close();
    }
    if (placeholder != null) {
      placeholder.close();
    }
    try {
      if (scriptFile != null) {
        scriptFile.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
