package dev.ccontrol.replay.cli.report;

import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Style;
import dev.ccontrol.replay.screen.Style.Attribute;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Turns the screens of one page into spans, and collects the style rules that these need. */
final class ScreenHtml {
  private final Set<String> rules = new TreeSet<>();

  /**
   * Returns the style rules for the rows so far. The program's output contributes only numbers to
   * them.
   */
  String css() {
    return String.join("\n", rules);
  }

  /** Returns the classes of an element that holds this screen's rows. */
  String frame(Screen screen) {
    int cols = screen.size().cols();
    rules.add(".cols" + cols + "{--cols:" + cols + "}");
    return "screen cols" + cols;
  }

  /** Returns the spans of a row, with the given columns marked. */
  List<Span> row(Screen screen, int row, BitSet marked) {
    List<Cell> cells = screen.content().get(row).cells();
    boolean hasCursor = screen.cursor().visible() && screen.cursor().row() == row;
    int cursor = hasCursor ? Math.min(screen.cursor().col(), cells.size() - 1) : -1;
    var spans = new ArrayList<Span>();
    for (int col = 0; col < cells.size(); ) {
      int first = col++;
      Cell cell = cells.get(first);
      var text = new StringBuilder(cell.text());
      while (isAscii(cell)
          && first != cursor
          && col < cells.size()
          && col != cursor
          && marked.get(col) == marked.get(first)
          && isAscii(cells.get(col))
          && cells.get(col).style().equals(cell.style())) {
        text.append(cells.get(col++).text());
      }
      // Other characters get a fixed width, or a font could shift the rest of the row.
      String classes =
          classes(cell.style())
              + (isAscii(cell) ? "" : " w" + cell.width())
              + (first == cursor ? " cursor" : "")
              + (marked.get(first) ? " changed" : "");
      if (cell.width() > 0) {
        spans.add(
            new Span(
                col == cells.size() && classes.isEmpty()
                    ? text.toString().stripTrailing()
                    : text.toString(),
                classes.strip()));
      }
    }
    return spans;
  }

  private static boolean isAscii(Cell cell) {
    return cell.text().length() == 1 && cell.text().charAt(0) < 0x80;
  }

  private String classes(Style style) {
    if (style.equals(Style.DEFAULT)) {
      return "";
    }
    int ink = style.foreground().displayRgb(Color.DEFAULT_FOREGROUND_RGB);
    int paper = style.background().displayRgb(Color.DEFAULT_BACKGROUND_RGB);
    boolean inverse = style.has(Attribute.INVERSE);
    var classes =
        new StringBuilder(color("f", "color", inverse ? paper : ink))
            .append(' ')
            .append(color("b", "background", inverse ? ink : paper));
    style
        .attributes()
        .forEach(
            attribute -> classes.append(" a-").append(attribute.name().toLowerCase(Locale.ROOT)));
    return classes.toString();
  }

  private String color(String prefix, String property, int rgb) {
    String hex = HexFormat.of().toHexDigits(rgb, 6);
    rules.add("." + prefix + hex + "{" + property + ":#" + hex + "}");
    return prefix + hex;
  }
}
