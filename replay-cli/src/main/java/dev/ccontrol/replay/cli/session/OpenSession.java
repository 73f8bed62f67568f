package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.screen.Screen;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One program that takes a command at a time, and answers each with its settled screen. It knows
 * nothing of where the commands come from. Thread-safe; a wait lets other commands go first.
 */
public final class OpenSession implements AutoCloseable {
  /** The default policy, without the limits that suit only a short run. */
  public static final Policy DEFAULT_POLICY =
      Policy.DEFAULT.toBuilder()
          .budgets(
              Budgets.DEFAULT
                  .withMaxRuntime(Duration.ofDays(3650))
                  .withMaxSteps(Long.MAX_VALUE)
                  .withMaxOutputBytes(64 << 20)
                  .withMaxSnapshotBytes(64 << 20)
                  .withMaxWait(Duration.ofDays(3650)))
          .build();

  private static final String SANDBOX_HINT =
      "It ran in the sandbox, which --allow-read, --allow-write, --env and --enable-network widen.";

  /** A word that starts like a chord is never meant as text. */
  private static final Pattern CHORD = Pattern.compile("(?i)(ctrl|alt|shift)\\+.+");

  /**
   * How a command went.
   *
   * @param screen the screen afterwards, also if the command failed
   * @param exit how the program ended, or null while it runs
   * @param busy whether the program is still at its last input, so that the screen may be
   *     unfinished
   * @param hint the flags to try if the program has failed in the default sandbox; otherwise empty
   * @param error null if the command worked
   */
  public record Outcome(
      Screen screen,
      @Nullable ExitStatus exit,
      boolean busy,
      String hint,
      @Nullable RunError error) {}

  private final Lock keyboard = new ReentrantLock(true);
  private final Driver driver;
  private final boolean inDefaultSandbox;

  private OpenSession(Driver driver, Policy policy) {
    this.inDefaultSandbox = policy.automatic() && policy.sandboxed();
    this.driver = driver;
  }

  /** Starts the program, or throws the reason why it cannot start. */
  public static OpenSession start(Replay replay, RunSpec run, RunOptions options) {
    return new OpenSession(replay.drive(run, options), run.policy());
  }

  /** Returns the screen, and sends nothing. */
  public Outcome look() {
    return perform(Action.observe());
  }

  /** Returns at once how the program ended, or null while it runs. */
  public @Nullable ExitStatus exit() {
    return driver.exit().orElse(null);
  }

  /** Performs an action. One for the mouse waits a second for its text to appear. */
  public Outcome perform(Action action) {
    return perform(
        action, action instanceof Action.Wait ? Action.WAIT_TIMEOUT : Duration.ofSeconds(1));
  }

  /** Performs an action that may wait this long. */
  public Outcome perform(Action action, Duration timeout) {
    return action instanceof Action.Wait || action instanceof Action.Observe
        ? outcomeOf(action, timeout)
        : uninterrupted(() -> outcomeOf(action, timeout));
  }

  /** Keeps the inputs of other commands out from between those of this one. */
  private Outcome uninterrupted(Supplier<Outcome> inputs) {
    keyboard.lock();
    try {
      return inputs.get();
    } finally {
      keyboard.unlock();
    }
  }

  private Outcome outcomeOf(Action action, Duration timeout) {
    ActionResult result = driver.performAndSettle(action.type(), action, timeout);
    ExitStatus exit = exit();
    String hint = inDefaultSandbox && exit != null && !exit.success() ? SANDBOX_HINT : "";
    return new Outcome(result.observation().screen(), exit, result.busy(), hint, result.error());
  }

  /** Types text, and then presses Enter if asked to. */
  public Outcome type(String text, boolean enter) {
    return uninterrupted(
        () -> {
          Outcome typed = perform(Action.text(text));
          return enter && typed.error() == null ? perform(Action.key("Enter")) : typed;
        });
  }

  /** Presses keys in turn, up to the first failure. A word that names no key is typed as it is. */
  public Outcome keys(List<String> words) {
    return uninterrupted(() -> pressInTurn(words));
  }

  private Outcome pressInTurn(List<String> words) {
    Outcome outcome = null;
    for (String word : words) {
      outcome = perform(Action.key(word));
      RunError error = outcome.error();
      if (error != null && error.code() == ErrorCode.E_PROTOCOL && !CHORD.matcher(word).matches()) {
        outcome = perform(Action.text(word));
      }
      if (outcome.error() != null) {
        break;
      }
    }
    return outcome == null ? look() : outcome;
  }

  /** Stops the program if it still runs, and saves its tape. Throws if that fails. */
  @Override
  public void close() {
    boolean failedBefore = !driver.usable();
    RunError error = driver.finish(null).error();
    if (error != null && !failedBefore) {
      throw error.toException();
    }
  }
}
