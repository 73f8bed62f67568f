package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.scenario.MouseAction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a stream of mouse reports together into actions. It is the reverse of {@link Mouse}. */
public final class MouseGestures {
  private @Nullable MouseReport pressed;

  MouseGestures() {}

  /** Returns the action that this report completes, or null. */
  @Nullable MouseAction take(MouseReport report) {
    MouseReport start = pressed;
    if (report.isExtraButton()) {
      return null;
    } else if (report.isWheel()) {
      return report.release()
          ? null
          : new MouseAction.Scroll(report.direction(), 1, report.cell(), report.modifiers());
    } else if (report.isMotion()) {
      return report.continuesStroke()
          ? null
          : new MouseAction.Hover(report.cell(), report.modifiers());
    }
    pressed = report.release() ? null : report;
    if (start == null || !report.release()) {
      return null;
    }
    return start.cell().equals(report.cell())
        ? new MouseAction.Click(start.cell(), start.button(), 1, start.modifiers())
        : new MouseAction.Drag(start.cell(), report.cell(), start.button(), start.modifiers());
  }

  /** Returns the press of a button that is still down, or null. */
  @Nullable MouseReport pressed() {
    return pressed;
  }

  /** Adds an action to a list, or has the last one repeat once more. */
  static void append(List<MouseAction> actions, MouseAction next) {
    MouseAction both = actions.isEmpty() ? null : repeated(actions.get(actions.size() - 1), next);
    if (both == null) {
      actions.add(next);
    } else {
      actions.set(actions.size() - 1, both);
    }
  }

  /** Returns a click or scroll with one more repetition if {@code next} is one, and else null. */
  public static @Nullable MouseAction repeated(MouseAction action, MouseAction next) {
    if (action instanceof MouseAction.Click click
        && click.count() < MouseAction.MAX_COUNT
        && next.equals(new MouseAction.Click(click.at(), click.button(), 1, click.modifiers()))) {
      return new MouseAction.Click(
          click.at(), click.button(), click.count() + 1, click.modifiers());
    }
    return action instanceof MouseAction.Scroll scroll
            && scroll.count() < MouseAction.MAX_COUNT
            && next.equals(
                new MouseAction.Scroll(scroll.direction(), 1, scroll.at(), scroll.modifiers()))
        ? new MouseAction.Scroll(
            scroll.direction(), scroll.count() + 1, scroll.at(), scroll.modifiers())
        : null;
  }
}
