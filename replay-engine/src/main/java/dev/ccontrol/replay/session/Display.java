package dev.ccontrol.replay.session;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.terminal.KeyModes;
import dev.ccontrol.replay.internal.terminal.Responder;
import dev.ccontrol.replay.internal.terminal.Terminal;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.TerminalEvent;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A session's terminal. It sees the output on its way to the inbox, answers the program's queries,
 * and keeps the screen. Answers are sent after its lock is released.
 */
final class Display implements TransportListener {
  private static final int MAX_EVENTS = 1000;
  private static final int MAX_ANSWERS_NOTED = 64;

  private final Inbox inbox;
  private final LongSupplier readByExpects;
  private final Responder responder;
  private final Unobserved unobserved;
  private final Frames frames = new Frames();
  private final List<TerminalEvent> events = new ArrayList<>();
  private final List<Bytes> answers = new ArrayList<>();
  private final ArrayDeque<Long> answeredAt = new ArrayDeque<>();
  private @Nullable Transport transport;
  private TerminalSize size;
  private long fed;
  private boolean inUse;
  private boolean drawnSinceInput;
  private boolean muted;
  private boolean malformed;
  private @Nullable ExitStatus exit;

  Display(TerminalSize size, Inbox inbox, LongSupplier readByExpects) {
    this.size = size;
    this.inbox = inbox;
    this.readByExpects = readByExpects;
    this.responder = new Responder(size, this::answer, this::note);
    this.unobserved = new Unobserved(inbox.limit());
  }

  /** The first query may come before the transport has been returned. */
  void connect(Transport opened) {
    Bytes due;
    synchronized (this) {
      transport = opened;
      due = takeAnswers();
    }
    if (!due.isEmpty()) {
      opened.reply(due);
    }
  }

  @Override
  public void output(Channel channel, Bytes data) {
    Transport program;
    Bytes due;
    synchronized (this) {
      feed(data);
      program = transport;
      due = program == null ? Bytes.EMPTY : takeAnswers();
    }
    if (program != null && !due.isEmpty()) {
      program.reply(due);
    }
    inbox.output(channel, data);
  }

  private void feed(Bytes data) {
    if (!inUse) {
      frames.keepForLater(data);
    } else if (drawnSinceInput && Math.max(size.rows(), size.cols()) <= Terminal.MAX_SIDE) {
      frames.add(responder.terminal().screen());
    }
    drawnSinceInput = true;
    fed += data.length();
    responder.feed(data);
    unobserved.add(data, readByExpects.getAsLong());
  }

  @Override
  public void exited(ExitStatus status) {
    synchronized (this) {
      exit = status;
    }
    inbox.exited(status);
  }

  @Override
  public void failed(ReplayException failure) {
    inbox.failed(failure);
  }

  private void answer(Bytes answer) {
    if (!muted) {
      answers.add(answer);
      answeredAt.add(fed);
      if (answeredAt.size() > MAX_ANSWERS_NOTED) {
        answeredAt.remove();
      }
    }
  }

  private Bytes takeAnswers() {
    if (answers.isEmpty()) {
      return Bytes.EMPTY;
    }
    Bytes all = Bytes.join(answers);
    answers.clear();
    return all;
  }

  private void note(TerminalEvent event) {
    malformed |= event.kind() == TerminalEvent.Kind.REPLACEMENT_CHARACTER;
    if (events.size() < MAX_EVENTS) {
      events.add(event);
    }
  }

  /**
   * Leaves queries to a real terminal. Returns how many in the unread output have had an answer.
   */
  synchronized int mute() {
    muted = true;
    long read = readByExpects.getAsLong();
    return (int) answeredAt.stream().filter(offset -> offset > read).count();
  }

  synchronized void unmute() {
    muted = false;
  }

  /** Called before the program is told, so that its answer is drawn at the new size. */
  synchronized void resize(TerminalSize newSize) {
    responder.resize(newSize);
    size = newSize;
    frames.dropOpening();
    forgetFrames();
  }

  synchronized void forgetFrames() {
    frames.clear();
    drawnSinceInput = false;
  }

  synchronized KeyModes keyModes() {
    return responder.keyModes();
  }

  synchronized Screen screen() {
    return terminal().screen();
  }

  synchronized long revision() {
    return terminal().revision();
  }

  synchronized boolean sawMalformedText() {
    terminal();
    return malformed;
  }

  /** Returns the first screen that passed the test and was drawn over, or null. */
  @Nullable Screen firstPassing(Predicate<Screen> test) {
    List<Screen> earlier;
    synchronized (this) {
      earlier = frames.all();
    }
    for (int i = 0; i < earlier.size(); i++) {
      if (test.test(earlier.get(i))) {
        synchronized (this) {
          frames.forgetFirst(i);
        }
        return earlier.get(i);
      }
    }
    return null;
  }

  /** Returns null if some of the output has been given up. */
  synchronized @Nullable ScreenUpdate observe() {
    Screen screen = screen();
    Bytes output = unobserved.take(readByExpects.getAsLong(), exit != null);
    if (output == null) {
      return null;
    }
    var update = new ScreenUpdate(screen, output, events, exit);
    events.clear();
    return update;
  }

  private Terminal terminal() {
    Terminal terminal = responder.terminal();
    if (!inUse) {
      inUse = true;
      frames.drawOpening(size);
    }
    if (exit != null) {
      terminal.endOfOutput();
    }
    return terminal;
  }
}
