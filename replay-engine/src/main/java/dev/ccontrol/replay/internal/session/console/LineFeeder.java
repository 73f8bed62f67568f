package dev.ccontrol.replay.internal.session.console;

import dev.ccontrol.replay.internal.session.ProgramActivity;
import dev.ccontrol.replay.internal.session.ProgramInput;
import dev.ccontrol.replay.internal.transport.TransportWrapper;
import dev.ccontrol.replay.spi.LocalProcess;
import dev.ccontrol.replay.spi.LocalProcess.Activity;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/**
 * Feeds a file or pipe to a program on a PTY as a person would type it: each line at a prompt, and
 * Ctrl-D when the input has ended. Sent all at once, lines would be echoed out of turn, and a
 * Ctrl-D is lost if the program has yet to set the terminal up.
 */
final class LineFeeder extends ProgramInput {
  /** An unfinished line counts as a prompt once the output has paused for this long. */
  private static final Duration PAUSE = Duration.ofMillis(30);

  /** The longest silence in which a prompt is waited for. */
  private static final Duration PROMPT_TIMEOUT = Duration.ofSeconds(1);

  /** A program is asked whether it has begun to read at intervals that grow within these bounds. */
  private static final long FIRST_CHECK_NANOS = 100_000;

  private static final long LAST_CHECK_NANOS = 10_000_000;

  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  private static final int MAX_EOFS = 12;

  /** Becomes false once the program has failed to show a prompt in time. */
  private boolean showsPrompts = true;

  /** The prompts at which the program has paused, without their digits, which may count lines. */
  private final Set<String> knownPrompts = new HashSet<>();

  private boolean midLine;
  private long outputsSeen;

  LineFeeder(Transport program, ProgramActivity activity) {
    super(program, activity);
  }

  @Override
  public void write(Bytes data) throws InterruptedException {
    control.announce(data);
    for (int start = 0; start < data.length(); ) {
      int lineFeed = data.indexOf('\n', start);
      int end = lineFeed < 0 ? data.length() : lineFeed + 1;
      if (!midLine) {
        awaitPrompt();
      }
      type(data.slice(start, end));
      midLine = lineFeed < 0;
      start = end;
    }
  }

  /** Sends Ctrl-D, and another at each further prompt, as each read of a file at its end would. */
  @Override
  protected void sendEnd() throws InterruptedException {
    if (midLine) {
      type(Bytes.utf8("\n"));
    }
    for (int i = 0; i < MAX_EOFS && !activity.over(); i++) {
      awaitPrompt();
      outputsSeen = activity.outputs();
      activity.changed();
      program.sendEof();
      activity.awaitOutput(outputsSeen);
      if (!activity.awaitPrompt(outputsSeen, PROMPT_TIMEOUT, PROMPT_TIMEOUT)) {
        i--; // The program is busy, not asking again, so this Ctrl-D does not count.
        activity.awaitOutput(activity.outputs());
      }
    }
  }

  private void type(Bytes keys) {
    outputsSeen = activity.outputs();
    send(keys);
  }

  /** Waits for a prompt. A replay answers at once, and needs no wait. */
  private void awaitPrompt() throws InterruptedException {
    if (showsPrompts && !control.isReplaying()) {
      showsPrompts =
          activity.awaitPrompt(outputsSeen, Duration.ZERO, PROMPT_TIMEOUT)
              && (readsAtKnownPrompt() || activity.awaitPrompt(outputsSeen, PAUSE, PROMPT_TIMEOUT));
      knownPrompts.add(prompt());
      knownPrompts.remove("");
    }
  }

  /**
   * Returns true as soon as the program shows a prompt that it has shown before and is idle, which
   * makes the pause needless. Returns false once the output has paused without that.
   */
  private boolean readsAtKnownPrompt() throws InterruptedException {
    LocalProcess process = TransportWrapper.processOf(program).orElse(null);
    long interval = FIRST_CHECK_NANOS;
    while (process != null
        && !knownPrompts.isEmpty()
        && !activity.over()
        && activity.quiet().compareTo(PAUSE) < 0) {
      long outputs = activity.outputs();
      if (knownPrompts.contains(prompt()) && isIdle(process) && activity.outputs() == outputs) {
        return true;
      }
      LockSupport.parkNanos(interval);
      interval = Math.min(2 * interval, LAST_CHECK_NANOS);
    }
    return false;
  }

  /**
   * That one thread reads is not enough, since another may be about to turn the echo off for a
   * password. It takes two readings, since one thread may wake another during the first.
   */
  private static boolean isIdle(LocalProcess process) {
    for (int reading = 0; reading < 2; reading++) {
      if (process.activity(PAUSE) != Activity.IDLE) {
        return false;
      }
    }
    return true;
  }

  private String prompt() {
    return DIGITS.matcher(activity.prompt()).replaceAll("0");
  }
}
