package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Searches a long output for secrets while the program runs, so that less is left to do when it
 * ends. It cuts the output into the windows that {@link Detector} will cut it into, and has that
 * keep what it finds in each. Nothing depends on it: a window that it has left out, or that the
 * tape holds otherwise, is searched at the end. One thread calls {@link #add}.
 */
public final class EarlySearch {
  /** The windows of a short output are not worth a thread. */
  private static final int FIRST_WINDOW = 4;

  /** Windows that wait for their search take memory, so further ones are left out. */
  private static final int MOST_WAITING = 32;

  private final Supplier<@Nullable Secrets> secrets;
  private final boolean terminal;
  private final List<Bytes> parts = new ArrayList<>();

  /**
   * The offsets in the output at which the parts start and end, and at which the next window's own
   * bytes start.
   */
  private long start;

  private long end;
  private long next = (long) FIRST_WINDOW * ByteStream.WINDOW;

  private volatile @Nullable ThreadPoolExecutor worker;

  /** Asks for the secrets, which are null if nothing is masked, only once the output is long. */
  public EarlySearch(Supplier<@Nullable Secrets> secrets, boolean terminal) {
    this.secrets = secrets;
    this.terminal = terminal;
  }

  /** Takes the next bytes of stdout. */
  public void add(Bytes output) {
    end += output.length();
    if (end <= next - ByteStream.CONTEXT) {
      start = end;
      return;
    }
    parts.add(output);
    while (end > next + ByteStream.WINDOW + ByteStream.CONTEXT) {
      var stream = new ByteStream(List.copyOf(parts));
      int from = (int) (next - ByteStream.CONTEXT - start);
      worker()
          .execute(
              () -> search(stream.slice(from, from + ByteStream.WINDOW + 2 * ByteStream.CONTEXT)));
      next += ByteStream.WINDOW;
      int kept = stream.partAt(from + ByteStream.WINDOW);
      start += stream.startOf(kept);
      parts.subList(0, kept).clear();
    }
  }

  /** Drops the windows that still wait, since the search at the end uses all cores. */
  public void stop() {
    ThreadPoolExecutor started = worker;
    if (started != null) {
      started.getQueue().clear();
    }
  }

  private ThreadPoolExecutor worker() {
    ThreadPoolExecutor executor = worker;
    if (executor == null) {
      executor =
          new ThreadPoolExecutor(
              0,
              1,
              1,
              TimeUnit.SECONDS,
              new ArrayBlockingQueue<>(MOST_WAITING),
              task -> {
                var thread = new Thread(task, "ccontrol-search");
                thread.setDaemon(true);
                return thread;
              },
              new ThreadPoolExecutor.DiscardPolicy());
      worker = executor;
    }
    return executor;
  }

  private void search(Bytes window) {
    try {
      Secrets known = secrets.get();
      if (known != null) {
        known.detector().searchEarly(window, terminal);
      }
    } catch (ReplayException ignored) {
      // The search at the end meets the same failure, and reports it.
    }
  }
}
