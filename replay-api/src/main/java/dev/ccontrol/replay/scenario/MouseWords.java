package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.text.TerminalText;
import java.util.Locale;
import java.util.stream.Collectors;

/** Puts an action of the mouse into words, for reports and messages. */
final class MouseWords {
  private MouseWords() {}

  static String of(MouseAction action) {
    String held =
        action.modifiers().stream()
            .sorted()
            .map(key -> name(key) + "+")
            .collect(Collectors.joining());
    if (action instanceof MouseAction.Click click) {
      String clicks = click.count() == 2 ? "double click" : "click" + times(click.count());
      return held + button(click.button()) + clicks + at(click.at());
    } else if (action instanceof MouseAction.Drag drag) {
      return held
          + button(drag.button())
          + "drag from "
          + place(drag.from())
          + " to "
          + place(drag.to());
    } else if (action instanceof MouseAction.Scroll scroll) {
      String where = scroll.at() == null ? "" : at(scroll.at());
      return held + "scroll " + name(scroll.direction()) + times(scroll.count()) + where;
    }
    return held + "hover" + at(((MouseAction.Hover) action).at());
  }

  private static String button(MouseAction.Button button) {
    return button == MouseAction.Button.LEFT ? "" : name(button) + " ";
  }

  private static String times(int count) {
    return count == 1 ? "" : " " + count + " times";
  }

  private static String at(Target target) {
    return (target instanceof Target.Text ? " on " : " at ") + place(target);
  }

  private static String place(Target target) {
    if (target instanceof Target.Text text) {
      return TerminalText.quote(text.text())
          + (text.index() == null ? "" : " (index " + text.index() + ")");
    }
    var cell = (Target.Cell) target;
    return "row " + cell.row() + ", column " + cell.col();
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
