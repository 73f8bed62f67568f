package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.screen.Style;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What must hold after a step. The screen's text is its lines joined by line feeds. The transcript
 * is all output since the start, without escape sequences and with CR LF as a line feed.
 */
public sealed interface Assertion {
  /** Returns the assertion's name in files and results. */
  default String type() {
    return TypeNames.of(this);
  }

  /** Returns whether it says that something has not appeared, which only time can show. */
  default boolean ofAbsence() {
    return false;
  }

  /** The screen shows this text. */
  static Assertion screenContains(String text) {
    return new Text(TextTest.SCREEN_CONTAINS, text);
  }

  /** The screen does not show this text. */
  static Assertion notContains(String text) {
    return new Text(TextTest.NOT_CONTAINS, text);
  }

  /** The pattern is found on the screen. */
  static Assertion screenMatches(String pattern) {
    return new Text(TextTest.SCREEN_MATCHES, pattern);
  }

  /** The program has written this text. */
  static Assertion transcriptContains(String text) {
    return new Text(TextTest.TRANSCRIPT_CONTAINS, text);
  }

  /** The program has never written this text. */
  static Assertion transcriptNotContains(String text) {
    return new Text(TextTest.TRANSCRIPT_NOT_CONTAINS, text);
  }

  /** The pattern is found in the transcript. */
  static Assertion transcriptMatches(String pattern) {
    return new Text(TextTest.TRANSCRIPT_MATCHES, pattern);
  }

  /** A line is exactly this text. */
  static Assertion lineEquals(int line, String text) {
    return new Line(LineTest.LINE_EQUALS, line, text);
  }

  /** A line holds this text. */
  static Assertion lineContains(int line, String text) {
    return new Line(LineTest.LINE_CONTAINS, line, text);
  }

  /** A line starts with this text. */
  static Assertion lineStartsWith(int line, String text) {
    return new Line(LineTest.LINE_STARTS_WITH, line, text);
  }

  /** A line ends with this text. */
  static Assertion lineEndsWith(int line, String text) {
    return new Line(LineTest.LINE_ENDS_WITH, line, text);
  }

  /** The pattern is found in a line. */
  static Assertion lineMatches(int line, String pattern) {
    return new Line(LineTest.LINE_MATCHES, line, pattern);
  }

  /** The cursor is at this position. */
  static Assertion cursorAt(int row, int col) {
    return new CursorAt(row, col);
  }

  /** The cursor is shown, or hidden. */
  static Assertion cursorVisible(boolean visible) {
    return new CursorVisible(visible);
  }

  /** The screen holds nothing but white space. */
  static Assertion screenEmpty() {
    return new ScreenEmpty();
  }

  /** The program has exited with this code. */
  static Assertion exitCode(int code) {
    return new ExitCode(code);
  }

  /** Starts an assertion on how a cell is drawn; its {@code with} methods say what is compared. */
  static CellStyle cellStyle(int row, int col) {
    return new CellStyle(row, col, null, null, Map.of());
  }

  /** The screen matches a snapshot whose file is in this folder. */
  static Assertion snapshot(Path folder, Snapshot snapshot) {
    return new ScreenSnapshot(folder, snapshot);
  }

  /** A test of the whole screen or transcript; see the method of the same name. */
  enum TextTest {
    SCREEN_CONTAINS,
    NOT_CONTAINS,
    SCREEN_MATCHES,
    /** Another name for {@link #SCREEN_MATCHES}. */
    REGEX_MATCH,
    TRANSCRIPT_CONTAINS,
    TRANSCRIPT_NOT_CONTAINS,
    TRANSCRIPT_MATCHES;

    /** Returns whether the test's operand is a pattern rather than plain text. */
    public boolean takesPattern() {
      return this == SCREEN_MATCHES || this == REGEX_MATCH || this == TRANSCRIPT_MATCHES;
    }
  }

  /** A test of one untrimmed line; see the method of the same name. */
  enum LineTest {
    LINE_EQUALS,
    LINE_CONTAINS,
    LINE_STARTS_WITH,
    LINE_ENDS_WITH,
    LINE_MATCHES;

    /** Returns whether the test's operand is a pattern rather than plain text. */
    public boolean takesPattern() {
      return this == LINE_MATCHES;
    }
  }

  /**
   * An assertion on the whole screen or transcript.
   *
   * @param test what is asked
   * @param operand the text or pattern
   */
  record Text(TextTest test, String operand) implements Assertion {
    @Override
    public String type() {
      return test.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean ofAbsence() {
      return test == TextTest.NOT_CONTAINS || test == TextTest.TRANSCRIPT_NOT_CONTAINS;
    }
  }

  /**
   * An assertion on one line. It fails if the screen has no such line.
   *
   * @param test what is asked
   * @param line which line
   * @param operand the text or pattern
   */
  record Line(LineTest test, int line, String operand) implements Assertion {
    @Override
    public String type() {
      return test.name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The cursor is at a position.
   *
   * @param row its row
   * @param col its column
   */
  record CursorAt(int row, int col) implements Assertion {}

  /**
   * The cursor is shown or hidden.
   *
   * @param visible which of the two
   */
  record CursorVisible(boolean visible) implements Assertion {
    @Override
    public String type() {
      return visible ? "cursor_visible" : "cursor_hidden";
    }
  }

  /** The screen holds nothing but white space. */
  record ScreenEmpty() implements Assertion {

    @Override
    public boolean ofAbsence() {
      return true;
    }
  }

  /**
   * The screen matches a snapshot. If the file is missing, or is to be updated, it is taken from
   * the settled screen once the step's other assertions hold.
   *
   * @param folder where the file is; for a scenario's file, {@link #folderFor} that
   * @param snapshot its name, and what is compared
   */
  record ScreenSnapshot(Path folder, Snapshot snapshot) implements Assertion {
    /** What a scenario's file name is followed by in the name of its snapshots' folder. */
    public static final String FOLDER_SUFFIX = ".snapshots";

    /** Returns the folder beside a scenario's file that holds its snapshots. */
    public static Path folderFor(Path scenario) {
      return scenario.resolveSibling(scenario.getFileName() + FOLDER_SUFFIX);
    }

    @Override
    public String type() {
      return "snapshot";
    }
  }

  /**
   * The program has ended.
   *
   * @param code its exit code, or 128 plus the number of the signal that killed it
   */
  record ExitCode(int code) implements Assertion {}

  /**
   * A cell is drawn in a certain way. What is not given is not compared.
   *
   * @param row the cell's row
   * @param col the cell's column
   * @param foreground the text's colour
   * @param background the colour behind the text
   * @param attributes those that must be on (true) or off (false)
   */
  record CellStyle(
      int row,
      int col,
      @Nullable Color foreground,
      @Nullable Color background,
      Map<Style.Attribute, Boolean> attributes)
      implements Assertion {
    /** Copies the attributes. */
    public CellStyle {
      attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
    }

    /** Requires this colour of the text. */
    public CellStyle withForeground(Color color) {
      return new CellStyle(row, col, color, background, attributes);
    }

    /** Requires this colour behind the text. */
    public CellStyle withBackground(Color color) {
      return new CellStyle(row, col, foreground, color, attributes);
    }

    /** Requires an attribute to be on or off. */
    public CellStyle withAttribute(Style.Attribute attribute, boolean on) {
      var more = new TreeMap<>(attributes);
      more.put(attribute, on);
      return new CellStyle(row, col, foreground, background, more);
    }
  }
}
