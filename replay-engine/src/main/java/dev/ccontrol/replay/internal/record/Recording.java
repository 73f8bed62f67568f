package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.launch.CallContext;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.spi.CallerDescriptor.Reading;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The log of a live conversation. Thread-safe, and cheap while the program runs. */
public final class Recording {
  /** Saving and loading a tape each take about three times its size, and a file holds 1 GiB. */
  private static final long MAX_MEBIBYTES = Math.min(1024, Runtime.getRuntime().maxMemory() >> 22);

  /** What an exchange counts for beside its bytes, since many short ones fill the heap too. */
  private static final int EXCHANGE_BYTES = 384;

  /**
   * Once the log has this size, short writes to a pipe share a step until that has the next size.
   */
  private static final int BULK_BYTES = 1 << 20;

  private static final int SHARED_STEP_BYTES = 4096;

  /** A scope's recordings wait in memory for its end, and together may take this much. */
  private static final long MAX_SCOPE_MEBIBYTES = (Runtime.getRuntime().maxMemory() >> 20) * 2 / 5;

  private final boolean terminal;
  private final TimeSource time;
  private final List<RecordedStep> steps = new ArrayList<>();

  /** On pipes, writes that the program has not been seen to read yet. */
  private final ArrayDeque<RecordedStep> unread = new ArrayDeque<>();

  private long size;
  private AtomicLong scopeSize = new AtomicLong();
  private @Nullable String overLimit;
  private long read;

  private boolean eofHeld;
  private LastLine lastLine;
  private int inputs;
  private @Nullable ExitStatus exit;
  private boolean ended;
  private long endedAt;
  private long waitDeadline;
  private boolean waited;
  private boolean waitedSinceInput;
  private boolean waitUnanswered;

  /**
   * The halfway point of the current wait. Input after it means that the caller gave up; before it,
   * that the wait ended on earlier output.
   */
  private long vainFrom;

  /** Starts a log at a given prompt, which is not empty when a replay went live. */
  public Recording(boolean terminal, TimeSource time, LastLine lastLine, int inputsSoFar) {
    this.terminal = terminal;
    this.time = time;
    this.lastLine = lastLine;
    this.inputs = inputsSoFar;
    steps.add(new RecordedStep(time.now(), Bytes.EMPTY, null, null));
  }

  /** Makes this log count towards the size of all recordings that are saved together with it. */
  synchronized void countIn(AtomicLong total) {
    scopeSize = total;
  }

  /**
   * Restarts the clock for the first output, so that our own time to start the program is not
   * recorded.
   */
  synchronized void programStarted() {
    if (steps.size() == 1) {
      steps.get(0).at = time.now();
    }
  }

  /** Points a context at the input that is about to be sent. */
  synchronized void describeNextInput(CallContext context) {
    context.moveTo(inputs + 1, lastLine, null);
  }

  /** Logs keys before they are written, since their answer may come before the write returns. */
  synchronized RecordedStep typing(Bytes keys, @Nullable String stateHash) {
    var step = new RecordedStep(time.now(), keys, null, stateHash);
    if (!ended && !keys.isEmpty()) {
      step.afterVainWait =
          (waitUnanswered && step.at - vainFrom >= 0)
              || (waitedSinceInput && step.at - waitDeadline >= 0);
      step.afterWait = waitedSinceInput;
      waitUnanswered = false;
      waitedSinceInput = false;
      if (terminal) {
        steps.add(step);
      } else {
        addUnread(step);
      }
      inputs += Keystrokes.isLineEnd(keys.get(keys.length() - 1)) ? 1 : 0;
      grow(keys.length() + (terminal ? (long) EXCHANGE_BYTES * Math.max(1, lineEnds(keys)) : 0));
    }
    return step;
  }

  private static int lineEnds(Bytes keys) {
    int count = 0;
    for (int i = 0; i < keys.length(); i++) {
      count += Keystrokes.isLineEnd(keys.get(i)) ? 1 : 0;
    }
    return count;
  }

  private void addUnread(RecordedStep write) {
    RecordedStep last = unread.peekLast();
    if (size > BULK_BYTES
        && last != null
        && last.keys.length() < SHARED_STEP_BYTES
        && Objects.equals(last.stateHash, write.stateHash)) {
      unread.add(unread.removeLast().withKeys(last.keys.concat(write.keys), false));
    } else {
      unread.add(write);
    }
  }

  /** Logs a resize or a signal. */
  public synchronized void control(Input input) {
    if (!ended) {
      steps.add(new RecordedStep(time.now(), Bytes.EMPTY, input, null));
      inputs++;
    }
  }

  /** On pipes, notes that the caller's input has ended, which the program does not know yet. */
  synchronized void holdEof() {
    eofHeld = true;
  }

  /**
   * On pipes, logs all that the caller has sent, its end included, as if the program had read it.
   */
  synchronized void logUnread() {
    if (ended) {
      return;
    }
    consumed(Long.MAX_VALUE);
    if (eofHeld) {
      eofHeld = false;
      steps.add(new RecordedStep(time.now(), Bytes.EMPTY, new Input.Eof(), null));
    }
  }

  synchronized boolean hasUnread() {
    return !unread.isEmpty();
  }

  /** On pipes, logs the input up to this many bytes from the start as read. */
  synchronized void consumed(long total) {
    while (!ended && read < total && !unread.isEmpty()) {
      RecordedStep write = unread.remove();
      int taken = (int) Math.min(write.keys.length(), total - read);
      steps.add(write.withKeys(write.keys.slice(0, taken), false));
      if (taken < write.keys.length()) {
        unread.addFirst(write.withKeys(write.keys.slice(taken, write.keys.length()), false));
      }
      read += taken;
    }
  }

  public synchronized void output(Channel channel, Bytes data) {
    if (!ended) {
      RecordedStep step = steps.get(steps.size() - 1);
      boolean newExchange = !terminal && !step.hasOutput();
      step.add(time.now(), channel, data);
      waitUnanswered = false;

      lastLine = lastLine.after(data);
      grow(data.length() + (newExchange ? EXCHANGE_BYTES : 0));
    }
  }

  /**
   * Logs what the program has done to files since its last input. Its ending may have been logged
   * already.
   */
  synchronized void files(List<FileChange> changes) {
    steps.get(steps.size() - 1).addFiles(changes);
  }

  /** Returns whether the output so far ends within a line, as a prompt does. */
  synchronized boolean atPrompt() {
    return !lastLine.get().isEmpty();
  }

  synchronized boolean isOverLimit() {
    return overLimit != null;
  }

  /** Past the limit the log is given up, so that the program can run on. */
  private void grow(long bytes) {
    size += bytes;
    long total = scopeSize.addAndGet(bytes);
    if (size > MAX_MEBIBYTES << 20) {
      overLimit =
          "the conversation is over the limit of "
              + MAX_MEBIBYTES
              + " MiB, so it is not recorded. The limit is a quarter of Java's heap, and at most 1 GiB.";
    } else if (total > MAX_SCOPE_MEBIBYTES << 20) {
      overLimit =
          "the run's conversations together are over the limit of "
              + MAX_SCOPE_MEBIBYTES
              + " MiB, so this one is not recorded. The limit is two fifths of Java's heap.";
    }
    if (overLimit != null) {
      scopeSize.addAndGet(-size);
      end(null);
      unread.clear();
      steps.clear();
      steps.add(new RecordedStep(endedAt, Bytes.EMPTY, null, null));
    }
  }

  synchronized void waiting(Duration timeout) {
    waitDeadline = time.now() + Math.min(TimeUnit.NANOSECONDS.convert(timeout), Long.MAX_VALUE / 4);
    long halfway = waitDeadline - (waitDeadline - time.now()) / 2;
    if (!timeout.isZero() && (!waitUnanswered || halfway - vainFrom < 0)) {
      vainFrom = halfway;
    }
    waited = true;
    waitedSinceInput |= !timeout.isZero();
    waitUnanswered |= !timeout.isZero();
  }

  /** Notes that the caller has waited for the screen to settle, and whether it did. */
  synchronized void looked(boolean settled) {
    RecordedStep step = steps.get(steps.size() - 1);
    step.settling = step.settling.withLook(Duration.ofNanos(time.now() - step.at), settled);
    // As after a wait in vain, the next input cuts no answer short.
    waitDeadline = time.now();
    waitedSinceInput = true;
  }

  /** Notes whether the program has come to wait for more input. */
  synchronized void foundReady(boolean ready) {
    if (!ended) {
      steps.get(steps.size() - 1).ready = ready;
    }
  }

  /** Returns whether the program runs, and may or may not be waiting for input. */
  synchronized boolean readinessIsOpen() {
    return !ended && steps.get(steps.size() - 1).ready == null;
  }

  /** Notes that the caller has already waited in vain at the point where the log starts. */
  public synchronized void startsAfterVainWait() {
    waitDeadline = time.now();
    waitedSinceInput = true;
  }

  /**
   * Ends the log with the program's own exit or, given null, as cut. Only the first call counts.
   */
  public synchronized void end(@Nullable ExitStatus status) {
    if (!ended) {
      ended = true;
      exit = status;
      endedAt = time.now();
    }
  }

  /** Returns a count that grows whenever the conversation does. */
  public synchronized long changes() {
    return size + steps.size() + (ended ? 1 : 0);
  }

  /** Returns how long after the last input the caller gave up waiting, or 0 if no wait ran out. */
  public synchronized long vainWaitMillis() {
    boolean ranOut = waited && exit == null && endedAt - waitDeadline >= 0;
    return ranOut ? Math.max(0, (waitDeadline - steps.get(steps.size() - 1).at) / 1_000_000) : 0;
  }

  /** Returns the conversation so far; it is cut unless the program has exited. */
  public List<Exchange> exchanges(LastLine startingAt) {
    return exchanges(startingAt, Optional.empty());
  }

  /** Returns the conversation of a program that may have read its stdin from a file by itself. */
  synchronized List<Exchange> exchanges(LastLine startingAt, Optional<Reading> stdinFile) {
    if (overLimit != null) {
      throw new ReplayException(
          ErrorCode.E_IO,
          overLimit + " To raise it, give Java more, for example with CCONTROL_JAVA_OPTS=-Xmx4g.");
    }
    var writer = new ExchangeWriter(terminal, startingAt);
    List<RecordedStep> all =
        stdinFile.map(read -> StdinFileSteps.insert(read, steps)).orElse(steps);
    writer.add(null, all.subList(0, 1), 0);
    List<RecordedStep> rest = all.subList(1, all.size());
    if (terminal) {
      new TerminalInputs(writer).add(rest);
    } else {
      PipeInputs.add(rest, writer);
    }
    return writer.finish(exit, ended ? endedAt : time.now());
  }
}
