package dev.ccontrol.replay.internal.terminal;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises what a terminal puts among the keys: reports of the mouse and the focus, and the
 * brackets of a paste. Input is given with one char for each byte.
 */
public final class InputReports {
  public static final String PASTE_START = "\033[200~";
  public static final String PASTE_END = "\033[201~";

  /** No report has more bytes. */
  public static final int LONGEST = 32;

  private static final String FOCUS = "\\e\\[[IO]";
  private static final Pattern REPORT = Pattern.compile(MouseReport.SYNTAX + "|" + FOCUS);
  private static final Pattern REPORTS = Pattern.compile("(?:" + MouseReport.SYNTAX + ")++");

  private InputReports() {}

  /** Returns the length of the report of the mouse or the focus at this index, or 0. */
  public static int lengthAt(String input, int at) {
    Matcher report = REPORT.matcher(input).region(at, input.length());
    return report.lookingAt() ? report.end() - at : 0;
  }

  public static boolean isFocus(String report) {
    return report.equals("\033[I") || report.equals("\033[O");
  }

  /** Returns whether a report tells that the mouse has moved. */
  public static boolean isMotion(String report) {
    MouseReport mouse = MouseReport.decode(report, 0);
    return mouse != null && mouse.isMotion();
  }

  /**
   * Returns what was typed or pasted: the input without brackets and reports. A report of the mouse
   * that follows some text leaves a separator, since it may have moved on to another field.
   */
  public static String typed(String input, String separator) {
    if (input.indexOf(Ascii.ESC) < 0) {
      return input;
    }
    String keys = input.replace(PASTE_START, "").replace(PASTE_END, "").replaceAll(FOCUS, "");
    return REPORTS.matcher(keys).replaceAll(run -> run.start() == 0 ? "" : separator);
  }

  /** Returns input for a message, with words such as {@code (scroll down ...)} for its reports. */
  public static String inWords(Bytes input) {
    String words =
        REPORTS
            .matcher(input.latin1())
            .replaceAll(run -> "(" + String.join("; ", gesturesIn(run.group())) + ")")
            .replace("\033[I", "(focus gained)")
            .replace("\033[O", "(focus lost)")
            .replace(PASTE_START, "(paste) ")
            .replace(PASTE_END, " (end of paste)");
    return Bytes.ofLatin1(words).text();
  }

  private static List<String> gesturesIn(String reports) {
    var gestures = new MouseGestures();
    var actions = new ArrayList<MouseAction>();
    var words = new ArrayList<String>();
    boolean afterWheel = false;
    for (Matcher each = REPORT.matcher(reports); each.find(); ) {
      MouseReport report = requireNonNull(MouseReport.decode(each.group(), 0));
      boolean begunEarlier = !afterWheel && gestures.pressed() == null && report.continuesStroke();
      afterWheel = report.isWheel();
      MouseAction action = gestures.take(report);
      if (action != null) {
        MouseGestures.append(actions, action);
      } else if (begunEarlier) {
        words.add(report.describe());
      }
    }
    actions.forEach(action -> words.add(action.describe()));
    if (gestures.pressed() != null) {
      words.add(gestures.pressed().describe());
    }
    return words;
  }
}
