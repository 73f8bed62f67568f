package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/**
 * Keeps enough slots for the scripts that run at once, each with a thread that waits for its next
 * script. A script that finds them all taken writes a NUL to the FIFO {@code full}, and looks again
 * once it has read a line from {@code retry}.
 */
final class SlotPool implements AutoCloseable {
  private static final int FIRST_SLOTS = 4;
  private static final int MOST_ADDED = 32;

  private final ShimFolder folder;
  private final Executor threads;
  private final Predicate<Slot.Connection> server;
  private final Runnable onFailure;
  private final List<Slot> slots = new CopyOnWriteArrayList<>();
  private final List<Fifo> fifos = new CopyOnWriteArrayList<>();
  private volatile boolean closed;

  /**
   * Prepares a pool that has no slots yet.
   *
   * @param server serves one script on its slot's thread, and returns whether it saw the script end
   * @param onFailure run if slots cannot be made. The pool then closes, which fails all scripts
   */
  SlotPool(
      ShimFolder folder, Executor threads, Predicate<Slot.Connection> server, Runnable onFailure) {
    this.folder = folder;
    this.threads = threads;
    this.server = server;
    this.onFailure = onFailure;
  }

  /** Makes the first slots, and returns once scripts can take them. */
  void start() throws IOException {
    grow(FIRST_SLOTS, List.of(folder.resolve("full"), folder.resolve("retry")));
    Fifo full = Fifo.both(folder.resolve("full"));
    fifos.add(full);
    Fifo retry = Fifo.both(folder.resolve("retry"));
    fifos.add(retry);
    threads.execute(() -> growOnDemand(full, retry));
  }

  private void growOnDemand(Fifo full, Fifo retry) {
    try {
      while (full.awaitData()) {
        full.readField();
        if (slots.stream().allMatch(Slot::isTaken)) {
          grow(Math.min(slots.size(), MOST_ADDED), List.of());
        }
        retry.write(Bytes.utf8("\n"));
      }
    } catch (IOException e) {
      fail();
    }
  }

  private synchronized void grow(int count, List<Path> otherFifos) throws IOException {
    if (closed) {
      return;
    }
    var added = new ArrayList<Slot>();
    var paths = new ArrayList<>(otherFifos);
    for (int i = 0; i < count; i++) {
      var slot = new Slot(folder.resolve("slots"), slots.size() + i);
      added.add(slot);
      paths.addAll(List.of(slot.reports(), slot.orders()));
    }
    folder.makeFifos(paths);
    slots.addAll(added);
    var offered = new Semaphore(0);
    added.forEach(slot -> threads.execute(() -> serve(slot, offered)));
    offered.acquireUninterruptibly(count);
  }

  private void serve(Slot slot, Semaphore offered) {
    try (slot) {
      Optional<Slot.Connection> script = slot.awaitScript(offered::release);
      while (script.isPresent() && server.test(script.get())) {
        script = slot.awaitScript(() -> {});
      }
    } catch (IOException e) {
      offered.release();
      fail();
    }
  }

  private void fail() {
    if (!closed) {
      onFailure.run();
      close();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    fifos.forEach(Fifo::close);
    slots.forEach(Slot::close);
  }
}
