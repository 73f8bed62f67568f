package dev.ccontrol.replay.session;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.session.RequestedInput;
import dev.ccontrol.replay.internal.session.SessionClock;
import dev.ccontrol.replay.internal.session.SessionCore;
import dev.ccontrol.replay.internal.session.SessionUpdate;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.internal.snapshot.SessionSnapshots;
import dev.ccontrol.replay.internal.terminal.KeyModes;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import dev.ccontrol.replay.transport.TransportFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A conversation with one program. It works the same whether the program is real or replayed.
 *
 * <p>An expect searches the unread output as plain text: without escape sequences, without the echo
 * of the lines that were sent, and with LF for CR LF. It reads up to the end of its match and
 * leaves the rest. A wait that runs out of time throws {@code E_TIMEOUT}, and one that the
 * program's end cuts short {@code E_PROCESS_EXIT}; neither reads anything, and the session stays
 * usable. A tape miss is final: later calls throw it too, once the output before it is used up.
 *
 * <p>Wait for each prompt before sending. Otherwise the kernel may put its echo in the middle of
 * the output, a line of output that equals a waiting input is taken for its echo, and {@link
 * #expectPrompt()} may stop at any of the prompts live but at the last one in a replay. Output that
 * may be the start of an echo is not matched until that is decided. A line that the program redraws
 * with more than was typed, as after Tab completion, stays in the text.
 *
 * <p>A program that gets 4 MiB ahead of its reader is held back. A session keeps at most 256 MiB
 * unread, or a 24th of the heap. An expect that finds no match in that much fails with {@code
 * E_IO}, and {@link #read} can still take it. Sends, {@link #awaitExit()} and screen waits let the
 * program run on: past the limit they give its output up, and a later expect fails.
 *
 * <p>Thread-safe: one thread may send or close while another waits.
 */
public final class Session implements AutoCloseable {
  /** The usual limit on unread bytes. Decoding takes up to some 17 times their size. */
  private static final int UNREAD_LIMIT =
      (int) Math.min(256, Math.max(1, Runtime.getRuntime().maxMemory() / (24 << 20))) << 20;

  private final SessionOptions options;
  final SessionCore core;
  private final SessionErrors errors;
  private final ExpectBuffer unread;
  private final TransportFactory factory;
  private @Nullable SessionSnapshots snapshots;

  Session(Launch launch, TransportFactory factory, SessionOptions options, int unreadLimit) {

    this.options = options;
    this.factory = factory;
    this.core = new SessionCore(launch, factory, new SessionClock(options.nanoTime), unreadLimit);
    this.errors = new SessionErrors(launch.programName(), core.queue(), options.mask);
    this.unread = new ExpectBuffer(core.queue(), errors, core.onTerminal(), options);
  }

  /** Starts a program over a transport of your own; {@code Replay.spawn} is the usual way. */
  public static Session open(Launch launch, TransportFactory factory, SessionOptions options) {
    return new Session(launch, factory, options, UNREAD_LIMIT);
  }

  /** Sends text as UTF-8, adding nothing. Input for a program that has ended is dropped. */
  public void send(String text) {
    send(Bytes.utf8(text));
  }

  /** Sends bytes as they are. */
  public void send(Bytes data) {
    core.send(data);
  }

  /** Sends text and Enter: CR on a terminal, LF on pipes. */
  public void sendLine(String line) {
    send(line.concat(core.onTerminal() ? "\r" : "\n"));
  }

  /** Sends a key with Ctrl held: a letter in either case, a space, or one of {@code @[\]^_?}. */
  public void sendControl(char key) {
    send(String.valueOf((char) control(key)));
  }

  private static int control(char key) {
    if (key == '?') {
      return 0x7f;
    }
    if (key == ' ' || (key >= '@' && key <= '_') || (key >= 'a' && key <= 'z')) {
      return key & 0x1f;
    }
    throw new ReplayException(
        ErrorCode.E_CLI_INVALID_ARG,
        "there is no control key for "
            + TerminalText.quote(String.valueOf(key))
            + "; use a letter, a space, or one of @[\\]^_?");
  }

  /**
   * Presses keys, each in a write of its own: one character, or a name such as {@code Enter},
   * {@code Up}, {@code F5} or {@code Ctrl+Alt+Left}. An unknown name is {@code E_PROTOCOL}, and
   * then none is pressed.
   */
  public void press(String... keys) {
    for (String key : keys) {
      var unused = Keys.encode(key, KeyModes.INITIAL);
    }
    for (String key : keys) {
      send(Keys.encode(key, core.terminal().keyModes()));
    }
  }

  /**
   * Pastes text as a terminal does: lines end with CR, in brackets if the program asked for them.
   */
  public void paste(String text) {
    send(Keys.paste(text, core.terminal().keyModes()));
  }

  /** Clicks the left button on the first character of a text; see {@link #mouse}. */
  public void click(String text) {
    mouse(Action.click(Target.text(text)));
  }

  /** Clicks the left button on a cell; see {@link #mouse}. */
  public void click(int row, int col) {
    mouse(Action.click(Target.cell(row, col)));
  }

  /** Drags with the left button; see {@link #mouse}. */
  public void drag(Target from, Target to) {
    mouse(Action.drag(from, to));
  }

  /** Turns the wheel by this many steps, over the middle of the screen; see {@link #mouse}. */
  public void scroll(MouseAction.Direction direction, int count) {
    mouse(Action.scroll(direction, count));
  }

  /**
   * Uses the mouse, once the program has asked for its reports and the screen shows the target.
   * {@link MouseAction} lists the errors; the session's timeout applies.
   */
  public void mouse(MouseAction action) {
    sendWhenRequested(action);
  }

  /**
   * Tells the program that its window has gained or lost the focus, once it has asked to be told.
   * If it has not within the session's timeout, that is {@code E_TIMEOUT} and nothing is sent.
   */
  public void focus(boolean focused) {
    sendWhenRequested(Action.focus(focused));
  }

  private void sendWhenRequested(Action action) {
    screen();
    var input = new RequestedInput(core, action, options.mask);
    core.awaitUntil(input::isDecided, options.timeout, WaitKind.OPTIONAL);
    send(input.bytes(() -> ". " + errors.show(screen())));
  }

  /** Ends the input: Ctrl-D on a terminal, closing stdin on pipes. */
  public void sendEof() {
    core.sendEof();
  }

  /** Changes the terminal's size. Does nothing on pipes. */
  public void resize(int rows, int cols) {
    resize(new TerminalSize(rows, cols));
  }

  /** Changes the terminal's size. Does nothing on pipes. */
  public void resize(TerminalSize newSize) {
    core.resize(newSize);
  }

  /** Sends a signal to the program's process group. */
  public void signal(Signal signal) {
    core.signal(signal);
  }

  /** Waits for this text; see {@link Expect#text}. */
  public ExpectResult expect(String literal) {
    return expect(literal, options.timeout);
  }

  /** Waits this long for this text. */
  public ExpectResult expect(String literal, Duration timeout) {
    return expect(List.of(Expect.text(literal)), timeout);
  }

  /** Waits for a match of this regex; see {@link Expect#regex}. */
  public ExpectResult expect(Pattern regex) {
    return expect(regex, options.timeout);
  }

  /** Waits this long for a match of this regex. */
  public ExpectResult expect(Pattern regex, Duration timeout) {
    return expect(List.of(Expect.regex(regex)), timeout);
  }

  /** Waits for any of these. The match that starts earliest wins, and then the first listed. */
  public ExpectResult expect(Expect... alternatives) {
    return expect(List.of(alternatives), options.timeout);
  }

  /** Waits this long for any of these. */
  public ExpectResult expect(List<Expect> alternatives, Duration timeout) {
    if (alternatives.isEmpty()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "expect was given nothing to wait for; name at least one alternative");
    }
    var search = new ExpectSearch(alternatives);
    ExpectResult result = core.await(timeout, WaitKind.REQUIRED, last -> unread.find(search, last));
    if (result == null) {
      throw errors.notFound(alternatives, timeout, unread.latest(), unread.isEmpty());
    }
    return result;
  }

  /**
   * Waits until the output ends with the prompt of sh, bash, zsh, python, node, sqlite3, psql,
   * mysql or gdb, or with one that you added.
   */
  public ExpectResult expectPrompt() {
    return expectPrompt(options.timeout);
  }

  /** Waits this long for a prompt. */
  public ExpectResult expectPrompt(Duration timeout) {
    return expect(List.of(Expect.prompt()), timeout);
  }

  /** Waits for the program to end, and returns all its unread output. */
  public ExpectResult expectEof() {
    return expectEof(options.timeout);
  }

  /** Waits this long for the program to end, and returns all its unread output. */
  public ExpectResult expectEof(Duration timeout) {
    return expect(List.of(Expect.eof()), timeout);
  }

  /** Reads the output that has come, which may be none, without waiting. */
  public ExpectResult read() {
    return unread.takeAvailable(false);
  }

  /**
   * Returns what the terminal shows now, also after the program has ended. Like all that concerns
   * the screen and keys, it is {@code E_CLI_INVALID_ARG} on pipes, and leaves expects undisturbed.
   */
  public Screen screen() {
    Screen now = core.screen();
    if (options.strictUtf8 && core.terminal().malformedBytes() != null) {
      throw errors.notUtf8(now);
    }
    return now;
  }

  /**
   * Returns the screen with the output and events since the last call, without waiting. The first
   * call's output begins with what no expect has read.
   */
  public ScreenUpdate observe() {
    screen();
    SessionUpdate update = core.terminal().observe();
    if (update == null) {
      throw errors.outputLost();
    }
    screen(); // The update may hold malformed bytes that came after the first check.
    return new ScreenUpdate(update.screen(), update.output(), update.events(), update.exit());
  }

  /** Waits until a condition holds, and returns the screen on which it did. */
  public Screen waitFor(Until condition) {
    return waitFor(condition, options.timeout);
  }

  /** Waits this long until a condition holds. The failure shows the screen. */
  public Screen waitFor(Until condition, Duration timeout) {
    screen(); // Whatever the condition, the session must have a screen that can be read.
    Screen found = condition.wait.run(this, timeout);
    if (found == null) {
      throw errors.unmet(condition.describe(options.mask), timeout, errors.show(screen()));
    }
    return found;
  }

  /**
   * Waits until a test holds, and returns false if the time runs out or the program ends first. The
   * test is run in this thread, at once and after each new output, so it can also feed a live view
   * or watch {@link #outputBytes()}.
   */
  public boolean tryWaitFor(Predicate<Screen> test, Duration timeout) {
    return core.awaitUntil(() -> test.test(screen()), timeout, WaitKind.OPTIONAL);
  }

  /** Waits until the screen's text matches the snapshot of this name. */
  public void assertSnapshot(String name) {
    assertSnapshot(Snapshot.named(name));
  }

  /** Waits until the screen matches a snapshot; see {@link #assertSnapshot(Snapshot, Duration)}. */
  public void assertSnapshot(Snapshot snapshot) {
    assertSnapshot(snapshot, options.timeout);
  }

  /**
   * Waits this long until the screen matches a snapshot in the scope's folder. A missing one is
   * written once the screen has stayed the same for a second, unless {@code CI} is set. One that is
   * being updated is replaced after three such seconds. So wait first for a program that pauses for
   * longer while it draws.
   *
   * @throws AssertionError that shows where the screen differs, with secrets masked
   * @throws ReplayException {@code E_CLI_INVALID_ARG} unless the session comes from a {@code
   *     Replay} that has a folder for snapshots
   */
  public void assertSnapshot(Snapshot snapshot, Duration timeout) {
    new SnapshotAssertion(this, snapshots(), options.nanoTime)
        .run(snapshot, SessionClock.requireNotNegative(timeout));
  }

  private synchronized SessionSnapshots snapshots() {
    if (snapshots == null) {
      if (!(factory instanceof SessionSnapshots.Source source)) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG, "only a session from Replay.spawn can take snapshots");
      }
      snapshots = source.snapshots();
    }
    return snapshots;
  }

  /** Hands the program to the person at the console until they press Ctrl-] or it ends. */
  public void interact() {
    interact(']');
  }

  /**
   * Hands the program to the person at the console until they press Ctrl with this key, or it ends.
   * They first see the unread output. Keys, signals and the window's size reach the program; the
   * escape key does not. Afterwards, expects go on from the first output that was not shown.
   */
  public void interact(char escapeKey) {
    Console console = options.console;
    if (console == null) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "this session has no console to interact with; give its options one");
    }
    new ConsoleInteraction(core, unread, control(escapeKey)).run(console);
  }

  /** Waits for the program to end. Its output stays unread. */
  public ExitStatus awaitExit() {
    return awaitExit(options.timeout);
  }

  /** Waits this long for the program to end. */
  public ExitStatus awaitExit(Duration timeout) {
    ExitStatus exit = tryAwaitExit(timeout);
    if (exit == null) {
      throw errors.unmet("the exit", timeout, errors.lastOutput(unread.latest()));
    }
    return exit;
  }

  @Nullable ExitStatus tryAwaitExit(Duration timeout) {
    return core.awaitWithoutReading(
        timeout, WaitKind.REQUIRED, last -> core.failure() == null ? core.exit() : null);
  }

  /** Returns how the program ended, or empty if it has not. */
  public Optional<ExitStatus> exitStatus() {
    return Optional.ofNullable(core.exit());
  }

  /**
   * Returns whether the program has not ended, and the session has neither failed nor been closed.
   */
  public boolean isAlive() {
    return !core.queue().isOver();
  }

  /** Returns the real program's process id; empty while it is replayed. */
  public OptionalLong pid() {
    return core.pid();
  }

  /** Returns how many bytes the program has written so far, read or not. */
  public long outputBytes() {
    return core.outputBytes();
  }

  /**
   * Ends the program if it still runs, and saves what was recorded. Closing again does nothing.
   *
   * @throws ReplayException if the tape could not be saved
   */
  @Override
  public void close() {
    core.close();
  }
}
