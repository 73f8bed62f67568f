package dev.ccontrol.replay.internal.session.console;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.internal.session.ProgramActivity;
import dev.ccontrol.replay.internal.session.ProgramInput;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.spi.CallerDescriptor;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes on a stdin that others read after the program, as in a {@code while read} loop, and takes
 * from it only what the program reads. The program is given a copy of the waiting bytes, and they
 * are removed from stdin once it has read them. If stdin cannot be looked into, the program is
 * given input only while it waits for some.
 */
final class SharedInput extends ProgramInput {
  private static final int LOOKAHEAD = 1 << 16;
  private static final long MIN_POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(100);
  private static final long MAX_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Console.Attachment console;
  private final Optional<Inheritance> inheritance;
  private final int lookahead;
  private boolean asked;
  private @Nullable Lookahead view;

  /** All that was seen on stdin at the last look, beginning with what {@link #read} returned. */
  private volatile Bytes waiting = Bytes.EMPTY;

  private long given;
  private long taken;
  private boolean finished;

  SharedInput(
      Console.Attachment console,
      Optional<Inheritance> inheritance,
      Transport program,
      ProgramActivity activity) {
    super(program, activity);
    this.console = console;
    this.inheritance = inheritance;
    this.lookahead = control.hasRivalTapes() ? LOOKAHEAD : 0;
    control.leaveUnreadInput();
  }

  /** Blocks for the next input; empty at its end. */
  Bytes read(int max) {
    Lookahead ahead = view();
    if (ahead == null) {
      return await(
              () ->
                  TransportWrapper.processOf(program).map(LocalProcess::waitsForInput).orElse(true))
          ? console.read(max)
          : Bytes.EMPTY;
    }
    return await(this::takeWhatWasRead)
        ? give(ahead.peek(Math.max(max, lookahead)), max)
        : Bytes.EMPTY;
  }

  /** Removes from stdin what the program has read by now. Nothing is removed after this. */
  synchronized void finish() {
    Optional<CallerDescriptor> file =
        inheritance.filter(Inheritance::readsStdinFile).flatMap(Inheritance::stdinFile);
    Lookahead ahead = file.isPresent() ? view() : null;
    if (ahead != null) {
      // The program had a copy of the file, and the caller goes on where it stopped.
      int read =
          file.flatMap(CallerDescriptor::reading)
              .filter(reading -> reading.extent() != CallerDescriptor.Extent.IN_PLACE)
              .map(reading -> reading.data().length())
              .orElse(0);
      ahead.take((int) (read - taken));
    } else {
      takeWhatWasRead();
    }
    finished = true;
  }

  private synchronized @Nullable Lookahead view() {
    if (!asked && !finished) {
      asked = true;
      view = console.lookahead().orElse(null);
    }
    return view;
  }

  @Override
  public void write(Bytes data) {
    control.announce(waiting);
    send(data);
  }

  private synchronized Bytes give(Bytes peeked, int max) {
    waiting = peeked;
    Bytes data = peeked.slice(0, Math.min(max, peeked.length()));
    given += data.length();
    return data;
  }

  /** Removes from stdin what the program has read, and returns whether that is all it was given. */
  private synchronized boolean takeWhatWasRead() {
    if (view != null && !finished && taken < given) {
      long read =
          Math.min(
              given,
              TransportWrapper.processOf(program)
                  .map(process -> process.inputConsumed().orElse(given))
                  .orElse(given));
      if (read > taken) {
        view.take((int) (read - taken));
        taken = read;
      }
    }
    return taken == given;
  }

  /** Polls at growing intervals, since no event reports a read. False if the program ends first. */
  private boolean await(BooleanSupplier condition) {
    for (long pause = MIN_POLL_NANOS;
        !activity.over();
        pause = Math.min(2 * pause, MAX_POLL_NANOS)) {
      if (condition.getAsBoolean()) {
        return true;
      }
      LockSupport.parkNanos(pause);
    }
    return false;
  }
}
