package dev.ccontrol.replay.session;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.internal.terminal.ReplySplitter;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Connects a session to a console until the escape key is pressed or the program ends. */
final class Interaction implements Console.Events {
  private static final Duration UNLIMITED = Duration.ofDays(365);

  private final Session session;
  private final Link link;
  private final Inbox inbox;
  private final Unread unread;
  private final int escape;
  private final ReplySplitter splitter = new ReplySplitter();
  private boolean realTerminal;
  private int answeredAlready;
  private volatile boolean stopped;
  private volatile boolean inputEnded;
  private volatile @Nullable RuntimeException failure;

  Interaction(Session session, Link link, Inbox inbox, Unread unread, int escape) {
    this.session = session;
    this.link = link;
    this.inbox = inbox;
    this.unread = unread;
    this.escape = escape;
  }

  /** The display is null on pipes. */
  void run(Console console, @Nullable Display display) {
    Optional<TerminalSize> window = console.terminal();
    try (Console.Attachment attachment = console.attach(display != null, this)) {
      if (display != null && window.isPresent()) {
        realTerminal = true;
        answeredAlready = display.mute();
        resized(window.get());
      }
      var keyboard = new Thread(() -> guarded(() -> forwardKeys(attachment)), "ccontrol-interact");
      keyboard.setDaemon(true);
      keyboard.start();
      try {
        showOutput(attachment);
      } finally {
        stopped = true;
      }
    } finally {
      if (display != null) {
        display.unmute();
      }
    }
    RuntimeException cause = failure;
    if (cause != null && !inbox.closing()) {
      throw cause;
    }
  }

  private void showOutput(Console.Attachment attachment) {
    while (true) {
      long seen = inbox.version();
      boolean last = stopped;
      ExpectResult output = unread.takeAvailable(true);
      for (Inbox.Output piece : output.raw()) {
        splitter.sawOutput(piece.data());
        if (!attachment.write(piece.channel(), piece.data())) {
          return;
        }
      }
      if (last || output.isEof()) {
        return;
      }
      if (!output.raw().isEmpty()) {
        continue;
      }
      if (!inputEnded) {
        link.awaitChange(seen, Long.MAX_VALUE);
      } else if (link.await(
              UNLIMITED, Link.Wait.NEEDED, unused -> inbox.version() == seen ? null : true)
          == null) {
        return;
      }
    }
  }

  private void forwardKeys(Console.Attachment attachment) {
    while (!stopped) {
      Bytes keys = attachment.read(4096);
      if (stopped) {
        return;
      }
      if (keys.isEmpty()) {
        splitter.flush(this::type);
        session.sendEof();
        inputEnded = true;
        inbox.changed();
        return;
      }
      if (realTerminal) {
        splitter.split(keys, this::type, this::reply);
      } else {
        type(keys);
      }
    }
  }

  private void type(Bytes keys) {
    if (!stopped) {
      int at = keys.indexOf(escape, 0);
      session.send(at < 0 ? keys : keys.slice(0, at));
      if (at >= 0) {
        stop();
      }
    }
  }

  /**
   * The terminal also sees the queries in the output that was waiting, which have had an answer.
   */
  private void reply(Bytes answer) {
    if (answeredAlready > 0) {
      answeredAlready--;
    } else {
      link.call(transport -> transport.reply(answer));
    }
  }

  @Override
  public void resized(TerminalSize size) {
    guarded(() -> session.fit(size));
  }

  @Override
  public void signalled(Signal signal) {
    guarded(() -> session.signal(signal));
  }

  /** What fails on another thread is thrown by {@link #run}. */
  private void guarded(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException e) {
      failure = e;
      stop();
    }
  }

  private void stop() {
    stopped = true;
    inbox.changed();
  }
}
