package dev.ccontrol.replay.session;

import dev.ccontrol.replay.internal.terminal.Terminal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * The screens that were drawn over since the last input or wait. A replay delivers at once what a
 * live caller watched go by, so without them a wait for a passing "Loading" could not be replayed.
 * Not thread-safe.
 */
final class Frames {
  private static final int MAX_CELLS = 500_000;
  private static final int MAX_OPENING_BYTES = 256 << 10;
  private static final int MAX_OPENING_CHUNKS = 1024;

  private final ArrayDeque<Screen> screens = new ArrayDeque<>();
  private final List<Bytes> opening = new ArrayList<>();
  private int openingBytes;
  private int openingBeforeInput;
  private boolean openingWhole = true;

  /** Keeps early output, from which frames can be drawn if the screen is ever asked for. */
  void keepForLater(Bytes output) {
    if (openingWhole) {
      opening.add(output);
      openingBytes += output.length();
      if (openingBytes > MAX_OPENING_BYTES || opening.size() > MAX_OPENING_CHUNKS) {
        dropOpening();
      }
    }
  }

  void dropOpening() {
    openingWhole = false;
    opening.clear();
  }

  void drawOpening(TerminalSize size) {
    if (opening.size() - openingBeforeInput > 1) {
      var terminal = new Terminal(size, reply -> {}, event -> {});
      for (int i = 0; i < opening.size() - 1; i++) {
        terminal.feed(opening.get(i));
        if (i >= openingBeforeInput) {
          add(terminal.screen());
        }
      }
    }
    dropOpening();
  }

  void add(Screen screen) {
    screens.add(screen);
    while (screens.size()
        > Math.max(2, MAX_CELLS / (screen.size().rows() * screen.size().cols()))) {
      screens.remove();
    }
  }

  List<Screen> all() {
    return List.copyOf(screens);
  }

  void forgetFirst(int count) {
    for (int i = 0; i < count; i++) {
      screens.poll();
    }
  }

  void clear() {
    screens.clear();
    openingBeforeInput = opening.size();
  }
}
