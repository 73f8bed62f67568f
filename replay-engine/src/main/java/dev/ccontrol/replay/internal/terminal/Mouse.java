package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.MouseAction.Direction;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The bytes that xterm sends for an action of the mouse, on one screen and in one set of modes. */
public final class Mouse {
  private static final int PLACES_NAMED = 5;

  private final Screen screen;
  private final KeyModes keyModes;
  private final MouseModes modes;
  private final UnaryOperator<String> mask;

  /** {@code mask} hides secrets in the texts that errors quote. */
  public Mouse(Screen screen, KeyModes keyModes, UnaryOperator<String> mask) {
    this.screen = screen;
    this.keyModes = keyModes;
    this.modes = keyModes.mouse();
    this.mask = mask;
  }

  /**
   * Returns all the reports of an action.
   *
   * @throws ReplayException {@code E_TIMEOUT} for what later output may put right: the program has
   *     not asked for such reports, or a text is absent. Otherwise {@code E_PROTOCOL}.
   */
  public Bytes encode(MouseAction action) {
    if (modes.tracking() == 0
        && modes.wheelSendsArrows()
        && action instanceof MouseAction.Scroll scroll
        && isUpOrDown(scroll)) {
      pointOf(scroll);
      Bytes arrow = Keys.encode(scroll.direction() == Direction.UP ? "Up" : "Down", keyModes);
      return Bytes.join(Collections.nCopies(scroll.count(), arrow));
    }
    requireTracking(action);
    return Bytes.join(
        reports(action).stream()
            .filter(report -> !report.release() || modes.tracking() != MouseModes.PRESSES)
            .map(report -> report.encode(modes.encoding()))
            .toList());
  }

  private void requireTracking(MouseAction action) {
    if (modes.tracking() == 0) {
      throw notYet(
          "the program has not asked for mouse reports, so the "
              + action.type()
              + " was not sent; turn its mouse support on, or use keys");
    }
    if (modes.tracking() == MouseModes.PRESSES
        && !(action instanceof MouseAction.Click && action.modifiers().isEmpty())) {
      throw notYet(
          "the program has asked only for presses of a button without modifiers (mode 9), so the "
              + action.type()
              + " was not sent");
    }
    if (action instanceof MouseAction.Hover && modes.tracking() != MouseModes.ALL_MOTION) {
      throw notYet(
          "the program has not asked for reports of a mouse that moves with no button down (mode"
              + " 1003), so the hover was not sent");
    }
  }

  private List<MouseReport> reports(MouseAction action) {
    int held = MouseReport.bits(action.modifiers());
    if (action instanceof MouseAction.Click click) {
      Target.Cell at = locate(click.at());
      return times(
          click.count(), stroke(held + MouseReport.BUTTONS.indexOf(click.button()), at, at));
    } else if (action instanceof MouseAction.Drag drag) {
      return stroke(
          held + MouseReport.BUTTONS.indexOf(drag.button()),
          locate(drag.from()),
          locate(drag.to()));
    } else if (action instanceof MouseAction.Scroll scroll) {
      int code = held + MouseReport.WHEEL + MouseReport.DIRECTIONS.indexOf(scroll.direction());
      Target.Cell at = pointOf(scroll);
      // xterm reports a release only for the wheel that turns sideways.
      return times(
          scroll.count(),
          isUpOrDown(scroll) ? List.of(new MouseReport(code, at, false)) : stroke(code, at, at));
    }
    int code = held + MouseReport.MOTION + MouseReport.NO_BUTTON;
    return List.of(new MouseReport(code, locate(((MouseAction.Hover) action).at()), false));
  }

  /**
   * Returns a press, a move into each cell on the way if the program wants those, and a release.
   */
  private List<MouseReport> stroke(int code, Target.Cell from, Target.Cell to) {
    var reports = new ArrayList<MouseReport>();
    reports.add(new MouseReport(code, from, false));
    int down = to.row() - from.row();
    int across = to.col() - from.col();
    int moves = Math.max(Math.abs(down), Math.abs(across));
    for (int move = 1; move <= moves && modes.tracking() >= MouseModes.DRAGS; move++) {
      float part = (float) move / moves;
      var cell =
          new Target.Cell(
              from.row() + Math.round(down * part), from.col() + Math.round(across * part));
      reports.add(new MouseReport(code + MouseReport.MOTION, cell, false));
    }
    reports.add(new MouseReport(code, to, true));
    return reports;
  }

  private static List<MouseReport> times(int count, List<MouseReport> reports) {
    return Collections.nCopies(count, reports).stream().flatMap(List::stream).toList();
  }

  private static boolean isUpOrDown(MouseAction.Scroll scroll) {
    return scroll.direction() == Direction.UP || scroll.direction() == Direction.DOWN;
  }

  private Target.Cell pointOf(MouseAction.Scroll scroll) {
    return scroll.at() == null
        ? new Target.Cell(screen.size().rows() / 2, screen.size().cols() / 2)
        : locate(scroll.at());
  }

  private Target.Cell locate(Target target) {
    if (target instanceof Target.Text text) {
      return locateText(text);
    }
    var cell = (Target.Cell) target;
    if (cell.row() >= screen.size().rows() || cell.col() >= screen.size().cols()) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL,
          place(cell)
              + " is outside the screen, whose last cell is at "
              + place(new Target.Cell(screen.size().rows() - 1, screen.size().cols() - 1)));
    }
    return cell;
  }

  private Target.Cell locateText(Target.Text text) {
    List<Target.Cell> found = ScreenSearch.find(screen, text.text());
    Integer index = text.index();
    if (index == null ? found.size() == 1 : index < found.size()) {
      return found.get(index == null ? 0 : index);
    }
    String quoted = TerminalText.quote(mask.apply(text.text()));
    if (found.isEmpty()) {
      throw notYet("the mouse cannot point at " + quoted + ", which is not on the screen");
    }
    String stands =
        quoted
            + " is on the screen "
            + (found.size() == 1 ? "once" : found.size() + " times")
            + found.stream()
                .limit(PLACES_NAMED)
                .map(Mouse::place)
                .collect(
                    Collectors.joining("; ", " (", found.size() > PLACES_NAMED ? "; ...)" : ")"));
    if (index != null) {
      throw notYet(stands + ", so there is none with index " + index + "; indexes count from 0");
    }
    throw new ReplayException(
        ErrorCode.E_PROTOCOL,
        stands + "; give an index from 0 to " + (found.size() - 1) + ", a longer text or a cell");
  }

  static String place(Target.Cell cell) {
    return "row " + cell.row() + ", column " + cell.col();
  }

  private static ReplayException notYet(String message) {
    return new ReplayException(ErrorCode.E_TIMEOUT, message);
  }
}
