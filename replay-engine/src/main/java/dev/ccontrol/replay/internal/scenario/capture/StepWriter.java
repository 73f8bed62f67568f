package dev.ccontrol.replay.internal.scenario.capture;

import dev.ccontrol.replay.internal.scenario.capture.WaitChooser.Kind;
import dev.ccontrol.replay.internal.scenario.capture.WaitChooser.Mark;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.internal.terminal.MouseGestures;
import dev.ccontrol.replay.internal.terminal.ScreenSearch;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.screen.Screen;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the moments of a session into steps: keys join into texts, and pauses become waits. */
final class StepWriter {
  /** A shorter time between two inputs is typing or a double click, and a longer one a pause. */
  private static final long PAUSE_MILLIS = 350;

  /** Keys within this time came in one read. */
  private static final long AT_ONCE_MILLIS = 10;

  /** A screen that has shown for this long is taken for the answer to the last key. */
  private static final long SETTLED_MILLIS = 60;

  /** The longest pause that is kept where time itself has a meaning. */
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  /** A wait allows for a machine that is this many times slower, on top of the usual timeout. */
  private static final int SLOWDOWN = 5;

  private static final List<Action> INTERRUPTS =
      List.of(Action.key("Ctrl+C"), Action.key("Ctrl+\\"), Action.key("Ctrl+Z"));

  private final List<Moment> moments;
  private final UnaryOperator<Screen> mask;
  private final Path folder;
  private final RestlessPhrases restless;
  private final List<Step> steps = new ArrayList<>();

  /** The text of the screen at each step since the last wait. */
  private final List<String> earlier = new ArrayList<>(List.of(""));

  /** What has been drawn since the open action began. */
  private final List<Frame> frames = new ArrayList<>();

  /** The first moment of the action to which more may be added, with all that has been so far. */
  private @Nullable Moment open;

  private long lastInput;

  /** Whether an action other than text has gone without a wait since the last one. */
  private boolean keysUnanswered;

  StepWriter(List<Moment> moments, UnaryOperator<Screen> mask, Path folder) {
    this.folder = folder;
    this.moments = moments;
    this.mask = mask;
    this.restless = new RestlessPhrases(moments);
  }

  /** Returns the steps. {@code exit} is null if the program had to be stopped. Call it once. */
  List<Step> steps(@Nullable ExitStatus exit) {
    Moment end = moments.get(moments.size() - 1);
    moments.subList(0, moments.size() - 1).forEach(this::take);
    frames.addAll(end.frames());
    if (exit == null) {
      close(end, markBefore(end));
      add(Action.terminate(), Action.WAIT_TIMEOUT);
      return steps;
    }
    var checks = new ArrayList<>(List.of(Assertion.exitCode(exit.code())));
    chooser(end)
        .choose(mark -> mark.kind() == Kind.WORDS || mark.kind() == Kind.PHRASE)
        .ifPresent(mark -> checks.add(mark.assertion()));
    addOpenAction();
    add(
        Action.waitFor(Condition.processExited()),
        timeoutFor(end.millis()),
        checks.toArray(Assertion[]::new));
    return steps;
  }

  private void take(Moment next) {
    frames.addAll(next.frames());
    Action joined = open == null ? null : joined(open.action(), next);
    Optional<Mark> mark = joined == null || mayEndEarly(next) ? markBefore(next) : Optional.empty();
    if (open != null && joined != null && mark.filter(found -> !isEcho(found, next)).isEmpty()) {
      open = open.with(joined);
    } else {
      close(next, mark);
      earlier.add(ScreenSearch.unwrappedText(mask.apply(next.screen())));
      frames.clear();
      open = next;
    }
    lastInput = next.millis();
  }

  /** Returns one action that does both, or null if there is none. */
  private @Nullable Action joined(Action first, Moment next) {
    if (first instanceof Action.Text text && next.action() instanceof Action.Text more) {
      return Action.text(text.text() + more.text());
    }
    return first instanceof MouseAction mouse
            && next.action() instanceof MouseAction again
            && !isPause(next)
        ? MouseGestures.repeated(mouse, again)
        : null;
  }

  /** A text ends where the person waited for an answer, or where its first key was a command. */
  private boolean mayEndEarly(Moment next) {
    return open != null
        && open.action() instanceof Action.Text text
        && (isPause(next) || (text.text().length() == 1 && !echoes(next)));
  }

  private boolean isPause(Moment next) {
    return next.millis() - lastInput >= PAUSE_MILLIS;
  }

  /** Prefers the program's answer. The mere echo is waited for only where the person paused. */
  private Optional<Mark> markBefore(Moment next) {
    if (open != null && SecretVariables.occurIn(Keys.typedBy(open.action()))) {
      return Optional.empty(); // A tape answers a secret only with the key that ends it.
    }
    WaitChooser chooser = chooser(next);
    return chooser
        .choose(mark -> !isEcho(mark, next) && (isPause(next) || isAnswer(mark, next)))
        .or(
            () ->
                isPause(next)
                    ? chooser.choose(mark -> mark.kind() != Kind.PROMPT && mark.kind() != Kind.GONE)
                    : Optional.empty());
  }

  /**
   * Without a pause the program may have lagged behind, and shown the answer to an earlier key. A
   * scenario would never see that screen again. Returns whether a mark is safe from this, and worth
   * a step: there is no need to wait between corrections, or between presses of one key.
   */
  private boolean isAnswer(Mark mark, Moment next) {
    if (open == null || mark.kind() == Kind.PROMPT) {
      return true;
    }
    if (open.action().equals(Action.key("Backspace"))
        || (open.action() instanceof Action.Key && open.action().equals(next.action()))) {
      return false;
    }
    boolean sentAtOnce = lastInput - open.millis() < AT_ONCE_MILLIS;
    return (sentAtOnce && !keysUnanswered)
        || next.millis() - Math.max(lastInput, mark.millis()) >= SETTLED_MILLIS;
  }

  private WaitChooser chooser(Moment next) {
    return new WaitChooser(folder, restless, earlier, frames, mask.apply(next.screen()));
  }

  private boolean isEcho(Mark mark, Moment next) {
    return echoes(next) && (mark.row() == next.screen().cursor().row() || mark.kind() == Kind.GONE);
  }

  /** Returns whether the open action's text is being drawn at the cursor. */
  private boolean echoes(Moment next) {
    if (open == null || open.action() instanceof Action.Key) {
      return false;
    }
    String typed = Keys.typedBy(open.action());
    String lastLine = typed.substring(typed.lastIndexOf('\r') + 1);
    String shown = Frame.of(0, next.screen()).beforeCursor();
    boolean movedOn =
        next.screen().cursor().row() == open.screen().cursor().row()
            && next.screen().cursor().col() > open.screen().cursor().col();
    return !lastLine.isEmpty()
        && !shown.isEmpty()
        && (shown.endsWith(lastLine)
            || lastLine.endsWith(shown)
            || (movedOn && lastLine.contains(shown.substring(shown.length() - 1))));
  }

  private void close(Moment next, Optional<Mark> mark) {
    addOpenAction();
    keysUnanswered =
        mark.isEmpty()
            && !isPause(next)
            && open != null
            && (keysUnanswered || !(open.action() instanceof Action.Text));
    if (mark.isPresent()) {
      add(
          Action.waitFor(new Condition.Holds(mark.get().assertion())),
          timeoutFor(mark.get().millis()));
      earlier.clear();
    }
    if (isPause(next) && timeMatters(next.action(), mark.isPresent())) {
      long millis = Math.min(LONGEST_PAUSE_MILLIS, (next.millis() - lastInput) / 100 * 100);
      add(Action.pause(Duration.ofMillis(millis)), null);
    }
  }

  /**
   * Returns whether an action would mean something else if it came at once. Two clicks would make a
   * double click, Escape and a key would make a chord, and an interrupt could come before the work.
   */
  private boolean timeMatters(Action next, boolean waited) {
    Action last = open == null ? Action.observe() : open.action();
    if (last instanceof MouseAction.Click click && next instanceof MouseAction.Click again) {
      return click.at().equals(again.at());
    }
    return !waited && (last.equals(Action.key("Escape")) || INTERRUPTS.contains(next));
  }

  private void addOpenAction() {
    if (open != null && open.action() instanceof MouseAction.Click click) {
      add(onText(click, open.screen()), null);
    } else if (open != null && !open.action().equals(Action.text(""))) {
      add(open.action(), null);
    }
  }

  /** Aims a click at a text, if it hit the start of words that the screen shows once. */
  private MouseAction onText(MouseAction.Click click, Screen shown) {
    return Phrases.in(mask.apply(shown).line(((Target.Cell) click.at()).row())).stream()
        .flatMap(phrase -> Phrases.wordsOf(phrase).stream())
        .filter(words -> ScreenSearch.find(shown, words).equals(List.of(click.at())))
        .findFirst()
        .map(
            words ->
                new MouseAction.Click(
                    Target.text(words), click.button(), click.count(), click.modifiers()))
        .orElse(click);
  }

  private Duration timeoutFor(long heldAt) {
    return Action.WAIT_TIMEOUT.plusSeconds(Math.max(0, heldAt - lastInput) * SLOWDOWN / 1000);
  }

  private void add(Action action, @Nullable Duration timeout, Assertion... assertions) {
    Step step = Step.of("step-" + (steps.size() + 1), action, assertions);
    steps.add(timeout == null ? step : step.withTimeout(timeout));
  }
}
