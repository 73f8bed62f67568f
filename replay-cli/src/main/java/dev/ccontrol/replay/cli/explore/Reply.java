package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.screen.Screen;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a program did about its start or one input.
 *
 * @param text its output as plain text, without the echo of a line
 * @param screen the screen afterwards
 * @param changed the rows of the screen that are not as they were before
 * @param addressesCursor whether the output placed the cursor on the screen
 * @param exit how it ended, if it did
 */
record Reply(
    State state,
    String text,
    Screen screen,
    List<String> changed,
    boolean addressesCursor,
    @Nullable ExitStatus exit) {
  enum State {
    /** It waits for input. */
    READY,
    ENDED,
    /** Its time ran out, or it wrote without end. */
    BUSY,
    /** The run was given up for a reason that is not the program's. */
    ABANDONED
  }

  boolean fullScreen() {
    return addressesCursor || screen.alternateScreen();
  }

  boolean ready() {
    return state == State.READY;
  }

  /**
   * Returns what is new to a person who watches. Output that places the cursor has no lines, so it
   * is read off the screen.
   */
  String shown() {
    return fullScreen() ? String.join("\n", changed) : text;
  }

  /** Returns the text before the cursor on its row. */
  String prompt() {
    return screen.content().get(screen.cursor().row()).text().isBlank()
            || screen.cursor().col() == 0
        ? ""
        : screen.line(screen.cursor().row());
  }

  /** Returns this reply with the text of an earlier one before its own. */
  Reply after(Reply earlier) {
    return new Reply(state, earlier.text + text, screen, changed, addressesCursor, exit);
  }
}
