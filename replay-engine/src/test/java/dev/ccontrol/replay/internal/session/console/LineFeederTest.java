package dev.ccontrol.replay.internal.session.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.internal.session.ProgramActivity;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LineFeederTest {
  private static final Bytes PROMPT = Bytes.utf8("\nCode: ");

  private final AtomicLong nanos = new AtomicLong();
  private final ProgramActivity activity =
      new ProgramActivity(new TimeSource(Clock.systemUTC(), nanos::get));

  @Test
  void aLineWaitsAtAKnownPromptUntilEveryThreadIsIdle() throws InterruptedException {
    var program = new Asking();
    var feeder = new LineFeeder(program, activity);
    activity.output(PROMPT);
    // Only the first prompt is followed by a pause. Then the clock stands still.
    nanos.addAndGet(Duration.ofSeconds(1).toNanos());

    feeder.write(Bytes.utf8("first\nsecond\n"));

    assertThat(program.typedWithEchoOff).containsExactly("first\n", "second\n");
  }

  /** After each prompt, it goes through some states before it has turned the echo off. */
  private final class Asking implements Transport, LocalProcess {
    final List<String> typedWithEchoOff = new ArrayList<>();
    private final ArrayDeque<Activity> beforeEchoOff = new ArrayDeque<>();

    @Override
    public InputMode write(Bytes data) {
      if (beforeEchoOff.isEmpty()) {
        typedWithEchoOff.add(data.text());
      }
      beforeEchoOff.addAll(List.of(Activity.UNKNOWN, Activity.IDLE, Activity.BUSY));
      activity.output(PROMPT);
      return InputMode.HIDDEN;
    }

    @Override
    public Activity activity(Duration soon) {
      return beforeEchoOff.isEmpty() ? Activity.IDLE : beforeEchoOff.remove();
    }

    @Override
    public void sendEof() {}

    @Override
    public void resize(TerminalSize size) {}

    @Override
    public void signal(Signal signal) {}

    @Override
    public void close() {}

    @Override
    public void sendEofWhenDrained(Runnable beforeEof) {}

    @Override
    public OptionalLong inputConsumed() {
      return OptionalLong.empty();
    }

    @Override
    public boolean waitsForInput() {
      return true;
    }

    @Override
    public boolean spareBackground() {
      return false;
    }
  }
}
