package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.RunListener;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Style;
import dev.ccontrol.replay.text.TerminalText;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Shows a program's screen and the present step on our own terminal. The screen is drawn from its
 * cells, so none of the program's control sequences reach that terminal.
 */
final class LiveView implements RunListener, AutoCloseable {
  private static final String CSI = "\u001b[";

  private final PrintWriter out;
  private final TerminalSize window;
  private final Scenario scenario;
  private final Map<Integer, String> shown = new HashMap<>();
  private int step;
  private boolean closed;

  private LiveView(PrintWriter out, TerminalSize window, Scenario scenario) {
    this.out = out;
    this.window = window;
    this.scenario = scenario;
  }

  static LiveView open(PrintWriter out, TerminalSize window, Scenario scenario) {
    var view = new LiveView(out, window, scenario);
    Runtime.getRuntime().addShutdownHook(new Thread(view::close));
    // The alternate screen, cleared, without a cursor and without wrapping.
    view.write(CSI + "?1049h" + CSI + "2J" + CSI + "?25l" + CSI + "?7l");
    return view;
  }

  @Override
  public void stepStarted(Step started) {
    step++;
    String title =
        " "
            + scenario.name()
            + "  step "
            + step
            + "/"
            + scenario.steps().size()
            + ": "
            + started.name();
    write(line(0, CSI + "7m" + TerminalText.visible(title) + " "));
  }

  @Override
  public void drawn(Supplier<Screen> screen) {
    List<Row> rows = screen.get().content();
    var frame = new StringBuilder();
    for (int i = 0; i < window.rows() - 1; i++) {
      frame.append(line(i + 1, i < rows.size() ? styled(rows.get(i)) : ""));
    }
    write(frame.toString());
  }

  /** Returns what redraws a line, or nothing if it is unchanged. */
  private String line(int index, String content) {
    return content.equals(shown.put(index, content))
        ? ""
        : CSI + (index + 1) + "H" + CSI + "2K" + content + CSI + "m";
  }

  private String styled(Row row) {
    var text = new StringBuilder();
    Style pen = Style.DEFAULT;
    for (Cell cell : row.cells().subList(0, Math.min(window.cols(), row.cells().size()))) {
      if (!cell.style().equals(pen)) {
        pen = cell.style();
        text.append(CSI).append('0');
        pen.attributes().forEach(attribute -> text.append(';').append(code(attribute)));
        text.append(color(38, pen.foreground())).append(color(48, pen.background())).append('m');
      }
      text.append(cell.text());
    }
    return text.toString();
  }

  /** ECMA-48 8.3.117, SGR. */
  private static int code(Style.Attribute attribute) {
    return switch (attribute) {
      case BOLD -> 1;
      case FAINT -> 2;
      case ITALIC -> 3;
      case UNDERLINE -> 4;
      case BLINK -> 5;
      case INVERSE -> 7;
      case HIDDEN -> 8;
      case STRIKETHROUGH -> 9;
    };
  }

  private static String color(int layer, Color color) {
    if (color instanceof Color.Rgb rgb) {
      return ";" + layer + ";2;" + rgb.red() + ";" + rgb.green() + ";" + rgb.blue();
    }
    return color instanceof Color.Indexed indexed ? ";" + layer + ";5;" + indexed.index() : "";
  }

  private synchronized void write(String text) {
    if (!closed) {
      out.print(text);
      out.flush();
    }
  }

  @Override
  public synchronized void close() {
    write(CSI + "?7h" + CSI + "?25h" + CSI + "?1049l");
    closed = true;
  }
}
