package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.TerminalText;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of the program, which is sent an input whenever it is ready for one. */
final class Trial implements AutoCloseable {
  private static final Action AWAIT_READY = Action.waitFor(Condition.ready());
  private static final Pattern CURSOR_ADDRESS = Pattern.compile("\\e\\[(\\d*;\\d*)?H");
  private static final Duration STOP_CHECK = Duration.ofMillis(200);
  private static final int MAX_KEPT_CHARS = 1 << 20;

  private final Driver driver;
  private final BooleanSupplier stopped;
  private final StringBuilder output = new StringBuilder();
  private Reply last;
  private boolean ended;

  /** Starts the program and waits for it. Once {@code stopped} holds, the run is abandoned. */
  Trial(Replay replay, RunSpec run, Duration timeToStart, BooleanSupplier stopped) {
    this.driver = replay.drive(run, RunOptions.DEFAULT);
    this.stopped = stopped;
    this.last = await(null, List.of(), timeToStart);
  }

  /** Returns the reply to the latest input, or to the start. */
  Reply last() {
    return last;
  }

  /** Sends an input and waits for the reply. A program that has ended repeats its last one. */
  Reply send(Action input, Duration timeout) {
    if (last.state() == Reply.State.ENDED || !driver.usable()) {
      return last;
    }
    RunError refusal = perform(input, Inputs.pauseAfter(input)).error();
    last = await(Inputs.lineOf(input), last.screen().content(), timeout);
    if (refusal != null && last.ready()) {
      last = new Reply(Reply.State.ABANDONED, "", last.screen(), List.of(), false, null);
    }
    return last;
  }

  /** Gives a program that seems ready some time to end, and returns its latest reply. */
  Reply awaitEnd(Duration timeout) {
    if (last.ready()) {
      perform(Action.waitFor(Condition.processExited()), timeout);
      last = ended ? await(null, last.screen().content(), timeout) : last;
    }
    return last;
  }

  private ActionResult perform(Action action, Duration timeout) {
    ActionResult result = driver.perform("", action, timeout);
    output.append(result.observation().transcriptDelta());
    output.delete(0, Math.max(0, output.length() - MAX_KEPT_CHARS));
    ended |=
        result.observation().events().stream().anyMatch(event -> event.type().equals("pty_eof"));
    return result;
  }

  private Reply await(@Nullable String typed, List<Row> before, Duration timeout) {
    ActionResult result;
    Duration left = timeout;
    do {
      result = perform(AWAIT_READY, left.compareTo(STOP_CHECK) < 0 ? left : STOP_CHECK);
      left = left.minus(STOP_CHECK);
    } while (result.error() != null
        && !ended
        && driver.usable()
        && left.toMillis() > 0
        && !stopped.getAsBoolean());
    Screen screen = result.observation().screen();
    List<String> changed =
        IntStream.range(0, screen.content().size())
            .filter(
                row -> row >= before.size() || !before.get(row).equals(screen.content().get(row)))
            .mapToObj(screen::line)
            .filter(line -> !line.isBlank())
            .toList();
    String raw = output.toString();
    output.setLength(0);
    String text = TerminalText.withoutEscapes(raw).replace("\r", "");
    Reply.State state = state(result.error(), raw.length());
    return new Reply(
        state,
        typed != null && text.startsWith(typed) ? text.substring(typed.length()) : text,
        screen,
        changed,
        CURSOR_ADDRESS.matcher(raw).find(),
        state == Reply.State.ENDED ? driver.exit().orElseThrow() : null);
  }

  private Reply.State state(@Nullable RunError error, int outputChars) {
    if (stopped.getAsBoolean()) {
      return Reply.State.ABANDONED;
    } else if (ended) {
      return Reply.State.ENDED;
    } else if (error == null) {
      return Reply.State.READY;
    }
    // A budget of the whole run may run out on an input that is not to blame.
    return driver.usable() || outputChars == MAX_KEPT_CHARS
        ? Reply.State.BUSY
        : Reply.State.ABANDONED;
  }

  @Override
  public void close() {
    if (!ended && driver.usable() && !stopped.getAsBoolean()) {
      // This is quicker than finishing alone.
      driver.perform("", Action.terminate(), Duration.ZERO);
    }
    driver.close();
  }
}
