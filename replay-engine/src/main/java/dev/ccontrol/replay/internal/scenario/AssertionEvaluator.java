package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.internal.regex.LinearRegex;
import dev.ccontrol.replay.internal.session.SessionCore;
import dev.ccontrol.replay.internal.terminal.ScreenSearch;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.StepResult.Verdict;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Style;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks assertions against the session as it is now. Its messages have secrets masked. */
final class AssertionEvaluator {
  private final SessionCore session;
  private final OutputObserver observer;
  private final StepSnapshots snapshots;
  private final UnaryOperator<String> mask;
  private final Map<String, LinearRegex> compiled = new HashMap<>();

  AssertionEvaluator(
      SessionCore session,
      OutputObserver observer,
      StepSnapshots snapshots,
      UnaryOperator<String> mask) {
    this.snapshots = snapshots;
    this.session = session;
    this.observer = observer;
    this.mask = mask;
  }

  /**
   * Whether an assertion holds. The explanation is made only on demand, since masking it is slow.
   */
  private record Finding(
      boolean holds, Supplier<String> why, Supplier<Map<String, Object>> details) {}

  boolean holds(Assertion assertion) {
    return examine(assertion).holds();
  }

  Verdict evaluate(Assertion assertion) {
    Finding found = examine(assertion);
    return found.holds()
        ? new Verdict(assertion, null, Map.of())
        : new Verdict(assertion, found.why().get(), found.details().get());
  }

  private Finding examine(Assertion assertion) {
    Screen screen = session.screen();
    var cursor = screen.cursor();
    if (assertion instanceof Assertion.Text text) {
      return text(text, screen);
    } else if (assertion instanceof Assertion.Line line) {
      return line(line, screen);
    } else if (assertion instanceof Assertion.CellStyle style) {
      return style(style, screen);
    } else if (assertion instanceof Assertion.ScreenSnapshot snapshot) {
      return new Finding(
          snapshots.holds(snapshot),
          () -> snapshots.explain(snapshot),
          () -> Map.of("name", snapshot.snapshot().name()));
    } else if (assertion instanceof Assertion.ExitCode exit) {
      return exit(exit);
    } else if (assertion instanceof Assertion.CursorAt at) {
      return new Finding(
          cursor.row() == at.row() && cursor.col() == at.col(),
          () ->
              "the cursor is at "
                  + place(cursor.row(), cursor.col())
                  + ", not at "
                  + place(at.row(), at.col()),
          () ->
              Map.of(
                  "expected",
                  position(at.row(), at.col()),
                  "actual",
                  position(cursor.row(), cursor.col())));
    } else if (assertion instanceof Assertion.CursorVisible shown) {
      return new Finding(
          cursor.visible() == shown.visible(),
          () -> "the cursor is " + (cursor.visible() ? "visible" : "hidden"),
          Map::of);
    }
    return new Finding(
        screen
            .text()
            .codePoints()
            .allMatch(c -> Character.isWhitespace(c) || Character.isSpaceChar(c)),
        () -> "the screen is not empty",
        Map::of);
  }

  private Finding text(Assertion.Text assertion, Screen screen) {
    boolean transcript = assertion.test().name().startsWith("TRANSCRIPT_");
    boolean pattern = assertion.test().takesPattern();
    Predicate<String> test =
        text -> pattern ? matches(assertion.operand(), text) : text.contains(assertion.operand());
    boolean found =
        transcript ? test.test(observer.transcript()) : ScreenSearch.shows(screen, test);
    String verb = pattern ? " does not match " : found ? " contains " : " does not contain ";
    return new Finding(
        found != assertion.ofAbsence(),
        () -> (transcript ? "the transcript" : "the screen") + verb + quote(assertion.operand()),
        () -> Map.of(pattern ? "pattern" : "text", mask.apply(assertion.operand())));
  }

  private Finding line(Assertion.Line assertion, Screen screen) {
    int number = assertion.line();
    if (number < 0 || number >= screen.size().rows()) {
      return new Finding(
          false,
          () ->
              "there is no line "
                  + number
                  + "; the screen has lines 0 to "
                  + (screen.size().rows() - 1),
          Map::of);
    }
    String line = screen.line(number);
    String operand = assertion.operand();
    boolean holds =
        switch (assertion.test()) {
          case LINE_EQUALS -> line.equals(operand);
          case LINE_CONTAINS -> line.contains(operand);
          case LINE_STARTS_WITH -> line.startsWith(operand);
          case LINE_ENDS_WITH -> line.endsWith(operand);
          case LINE_MATCHES -> matches(operand, line);
        };
    String verb =
        switch (assertion.test()) {
          case LINE_EQUALS -> "equal ";
          case LINE_CONTAINS -> "contain ";
          case LINE_STARTS_WITH -> "start with ";
          case LINE_ENDS_WITH -> "end with ";
          case LINE_MATCHES -> "match ";
        };
    return new Finding(
        holds,
        () -> "line " + number + " is " + quote(line) + ", which does not " + verb + quote(operand),
        () -> Map.of("line", number, "expected", mask.apply(operand), "actual", mask.apply(line)));
  }

  private Finding exit(Assertion.ExitCode assertion) {
    ExitStatus exit = session.exit();
    if (exit == null) {
      return new Finding(
          false, () -> "the program has not exited", () -> Map.of("expected", assertion.code()));
    }
    return new Finding(
        exit.code() == assertion.code(),
        () -> "the program ended with " + exit + ", not with exit code " + assertion.code(),
        () -> Map.of("expected", assertion.code(), "actual", exit.code()));
  }

  private static Finding style(Assertion.CellStyle assertion, Screen screen) {
    int row = assertion.row();
    int col = assertion.col();
    if (row < 0 || col < 0 || row >= screen.size().rows() || col >= screen.size().cols()) {
      return new Finding(
          false,
          () -> "a screen of " + screen.size() + " has no cell at " + place(row, col),
          Map::of);
    }
    Style style = screen.cell(row, col).style();
    var differences = new ArrayList<String>();
    compare("fg", style.foreground(), assertion.foreground(), differences);
    compare("bg", style.background(), assertion.background(), differences);
    assertion
        .attributes()
        .forEach(
            (attribute, on) -> {
              if (style.has(attribute) != on) {
                differences.add(
                    (on ? "is not " : "is ") + attribute.name().toLowerCase(Locale.ROOT));
              }
            });
    return new Finding(
        differences.isEmpty(),
        () -> "the cell at " + place(row, col) + " " + String.join(" and ", differences),
        Map::of);
  }

  private static void compare(
      String part, Color actual, @Nullable Color expected, List<String> differences) {
    if (expected != null && !expected.equals(actual)) {
      differences.add("has " + part + " " + name(actual) + " instead of " + name(expected));
    }
  }

  private static String name(Color color) {
    if (color instanceof Color.Rgb rgb) {
      return String.format("#%02x%02x%02x", rgb.red(), rgb.green(), rgb.blue());
    }
    return color instanceof Color.Indexed indexed ? String.valueOf(indexed.index()) : "default";
  }

  private boolean matches(String pattern, String text) {
    return compiled.computeIfAbsent(pattern, LinearRegex::of).isFoundIn(text);
  }

  String mask(String text) {
    return mask.apply(text);
  }

  String quote(String text) {
    return TerminalText.quote(mask.apply(text));
  }

  /** Returns the screen as the end of a message, with its lines numbered. */
  String showScreen() {
    List<String> lines = mask.apply(session.screen().toString()).lines().toList();
    if (lines.isEmpty()) {
      return ". The screen is empty.";
    }
    return IntStream.range(0, lines.size())
        .mapToObj(i -> String.format(Locale.ROOT, "%n%4d | %s", i, lines.get(i)).stripTrailing())
        .collect(Collectors.joining("", ". The screen shows:", ""));
  }

  static String place(int row, int col) {
    return "row " + row + ", column " + col;
  }

  private static Map<String, Object> position(int row, int col) {
    return new TreeMap<>(Map.of("row", row, "col", col));
  }
}
