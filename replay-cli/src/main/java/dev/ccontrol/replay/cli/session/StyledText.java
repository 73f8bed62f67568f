package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Neighbouring cells of one row that share a style other than the default. A colour is {@code
 * default}, a name such as {@code bright_red}, a number of the palette, or {@code #rrggbb}.
 */
public record StyledText(
    int row, int col, int width, String text, String fg, String bg, List<String> attributes) {
  private static final List<String> COLORS =
      List.of("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white");

  /** Returns all that a screen has, in reading order. */
  public static List<StyledText> on(Screen screen) {
    var runs = new ArrayList<StyledText>();
    for (int row = 0; row < screen.content().size(); row++) {
      List<Cell> cells = screen.content().get(row).cells();
      for (int col = 0, end = 0; col < cells.size(); col = end) {
        Style style = cells.get(col).style();
        var text = new StringBuilder();
        while (end < cells.size() && cells.get(end).style().equals(style)) {
          text.append(cells.get(end++).text());
        }
        if (!style.equals(Style.DEFAULT)) {
          runs.add(
              new StyledText(
                  row,
                  col,
                  end - col,
                  text.toString(),
                  name(style.foreground()),
                  name(style.background()),
                  style.attributes().stream()
                      .map(each -> each.name().toLowerCase(Locale.ROOT))
                      .toList()));
        }
      }
    }
    return runs;
  }

  private static String name(Color color) {
    if (color instanceof Color.Indexed indexed) {
      int index = indexed.index();
      return index < 16
          ? (index < 8 ? "" : "bright_") + COLORS.get(index % 8)
          : String.valueOf(index);
    }
    return color instanceof Color.Rgb rgb
        ? "#%02x%02x%02x".formatted(rgb.red(), rgb.green(), rgb.blue())
        : "default";
  }

  /** Returns a line such as {@code 3,0 "Error" bold fg=red}. */
  @Override
  public String toString() {
    var words = new ArrayList<>(List.of(row + "," + col, '"' + text + '"'));
    words.addAll(attributes);
    words.addAll(List.of("fg=" + fg, "bg=" + bg));
    words.removeAll(List.of("fg=default", "bg=default"));
    return String.join(" ", words);
  }
}
