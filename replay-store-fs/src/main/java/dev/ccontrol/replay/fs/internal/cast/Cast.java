package dev.ccontrol.replay.fs.internal.cast;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A recording, independent of the format's version.
 *
 * @param size the terminal's size at the start
 * @param timestamp when it began, in seconds since 1970
 * @param command the shell command that was recorded
 * @param title what its author called it
 * @param events in order of time
 */
record Cast(
    TerminalSize size,
    @Nullable Long timestamp,
    @Nullable String command,
    @Nullable String title,
    List<Event> events) {

  static final String OUTPUT = "o";
  static final String INPUT = "i";
  static final String MARKER = "m";
  static final String RESIZE = "r";
  static final String EXIT = "x";
  static final Set<String> CODES = Set.of(OUTPUT, INPUT, MARKER, RESIZE, EXIT);

  // The meta field and annotations that hold the parts of a cast that a tape has no field for.
  static final String TITLE_FIELD = "title";
  static final String MARKERS_ANNOTATION = "markers";
  static final String RESIZES_ANNOTATION = "resizes";
  static final String NOTE_TIME = "at_ms";
  static final String NOTE_VALUE = "value";

  private static final Pattern COLS_BY_ROWS = Pattern.compile("([0-9]{1,5})x([0-9]{1,5})");

  /**
   * Something that happened.
   *
   * @param millis the time since the start
   * @param code its kind
   * @param data as the kind defines
   */
  record Event(long millis, String code, String data) {}

  /** Reads the data of a resize event; throws {@link ReplayException} if it is no size. */
  static TerminalSize parseSize(String data) {
    Matcher size = COLS_BY_ROWS.matcher(data);
    if (!size.matches()) {
      throw new ReplayException(
          ErrorCode.E_TAPE_INVALID, "a resize must be COLSxROWS, as in 80x24");
    }
    return new TerminalSize(Integer.parseInt(size.group(2)), Integer.parseInt(size.group(1)));
  }

  static String formatSize(TerminalSize size) {
    return size.cols() + "x" + size.rows();
  }
}
