package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.TerminalEvent;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/** A terminal that keeps its replies and events. In the text given to it, {@code ^} is ESC. */
final class TinyTerminal {
  final List<TerminalEvent> events = new ArrayList<>();
  final Terminal terminal;
  private final StringBuilder replies = new StringBuilder();

  TinyTerminal(int rows, int cols) {
    terminal =
        new Terminal(
            new TerminalSize(rows, cols), reply -> replies.append(text(reply)), events::add);
  }

  static Bytes bytes(String text) {
    return Bytes.utf8(text.replace('^', '\033'));
  }

  static String text(Bytes bytes) {
    return bytes.text().replace('\033', '^');
  }

  Screen show(String output) {
    terminal.feed(bytes(output));
    return terminal.screen();
  }

  Screen resize(int rows, int cols) {
    terminal.resize(new TerminalSize(rows, cols));
    return terminal.screen();
  }

  String replies() {
    return replies.toString();
  }
}
