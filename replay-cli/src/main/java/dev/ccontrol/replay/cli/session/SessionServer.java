package dev.ccontrol.replay.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.error.ReplayException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps one session open, and runs the commands that are given to it, each on a thread of its own.
 * It lives in the process that {@code ccontrol open} started.
 */
final class SessionServer {
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);

  private final String name;
  private final SessionFolder folder;
  private final Replay replay;
  private final OpenSession session;
  private final StringWriter log;
  private final AtomicInteger running = new AtomicInteger();
  private final CountDownLatch over = new CountDownLatch(1);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile long lastUsed = System.nanoTime();
  private boolean closed;

  /** What the replay writes to the log is printed by the next command. */
  SessionServer(
      String name, SessionFolder folder, Replay replay, OpenSession session, StringWriter log) {
    this.name = name;
    this.folder = folder;
    this.replay = replay;
    this.session = session;
    this.log = log;
  }

  String name() {
    return name;
  }

  OpenSession session() {
    return session;
  }

  /**
   * Returns once the session is closed, has had no command for this long, or has lost its folder.
   */
  void serve(Duration idleTimeout) throws InterruptedException {
    threads.execute(this::acceptCalls);
    lastUsed = System.nanoTime();
    Duration left = idleTimeout;
    while (!over.await(
        Collections.min(List.of(left, CHECK_INTERVAL)).toNanos(), TimeUnit.NANOSECONDS)) {
      left = running.get() > 0 ? idleTimeout : idleTimeout.minusNanos(System.nanoTime() - lastUsed);
      if (left.isNegative() || !folder.isReachable()) {
        return;
      }
    }
  }

  /** Makes {@link #serve} return. */
  void stopServing() {
    over.countDown();
  }

  private void acceptCalls() {
    try {
      while (true) {
        Path stem = folder.nextCall();
        threads.execute(() -> answer(stem));
      }
    } catch (IOException e) {
      over.countDown();
    }
  }

  private void answer(Path stem) {
    boolean last = false;
    try {
      SessionCall call = SessionCall.accept(stem);
      running.incrementAndGet();
      try {
        if (call.isWhole()) {
          var out = new ByteArrayOutputStream();
          var err = new ByteArrayOutputStream();
          int status = run(call.args(), call.folder(), new Streams(out, err));
          last = call.args().get(0).equals("close") && isClosed();
          call.answer(status, takeLog() + err.toString(UTF_8), out.toByteArray());
        }
      } finally {
        lastUsed = System.nanoTime();
        running.decrementAndGet();
        // The caller of `close` returns when this process has ended, and so has nothing left to
        // wait for.
        if (!last) {
          call.close();
        }
      }
    } catch (IOException callerIsGone) {
      // The session goes on without it.
    } finally {
      if (last) {
        over.countDown();
      }
    }
  }

  /** Runs a command line on this session, for a caller in that working folder. */
  int run(List<String> args, String callersFolder, Streams streams) {
    return new Dispatcher(new SessionCommands(), streams)
        .preparing(
            command -> {
              if (command instanceof SessionCommand own) {
                own.runOn(this, callersFolder);
              }
            })
        .run(args);
  }

  /** Returns what has been logged since the last call. */
  String takeLog() {
    StringBuffer text = log.getBuffer();
    synchronized (text) {
      String taken = text.toString();
      text.setLength(0);
      return taken;
    }
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  /** Stops the program, saves its tape and removes the folder. Later calls do nothing. */
  @SuppressWarnings("try") // They are closed in this order, whichever fails.
  synchronized void close() throws IOException {
    if (!closed) {
      closed = true;
      try (folder;
          replay) {
        session.close();
      }
    }
  }

  /** Like {@link #close}, for when no command is there to be told that the tape was not saved. */
  @SuppressWarnings("try")
  synchronized void closeUnattended() throws IOException {
    if (!closed) {
      closed = true;
      try (replay) {
        session.close();
      } catch (ReplayException e) {
        folder.abandon(e);
      }
    }
  }
}
