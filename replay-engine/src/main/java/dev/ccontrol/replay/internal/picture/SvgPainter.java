package dev.ccontrol.replay.internal.picture;

import static dev.ccontrol.replay.internal.picture.Layout.CELL_HEIGHT;
import static dev.ccontrol.replay.internal.picture.Layout.CELL_WIDTH;
import static dev.ccontrol.replay.internal.picture.Layout.LINE_THICKNESS;
import static java.util.stream.Collectors.joining;

import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Screen;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Writes a screen as SVG, in three layers: backgrounds, shapes and lines, and text. All of one
 * colour in a layer is one path, so that a viewer leaves no seams between cells at any zoom.
 */
public final class SvgPainter {
  private static final String FONTS =
      "'DejaVu Sans Mono',Menlo,'Liberation Mono',Consolas,monospace";

  private final Map<Integer, StringBuilder> backgrounds = new LinkedHashMap<>();
  private final Map<Integer, StringBuilder> shapes = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();

  private SvgPainter() {}

  /** Returns the SVG document. */
  public static String paint(Screen screen) {
    var painter = new SvgPainter();
    for (int row = 0; row < screen.content().size(); row++) {
      List<DrawnCell> cells = DrawnCell.row(screen, row);
      painter.addAreas(cells, Layout.top(row));
      painter.addText(cells, Layout.top(row));
    }
    return painter.document(Layout.width(screen), Layout.height(screen));
  }

  private String document(int width, int height) {
    String size = " width=\"" + width + "\" height=\"" + height + "\"";
    return ("<svg xmlns=\"http://www.w3.org/2000/svg\"" + size)
        + (" viewBox=\"0 0 " + width + " " + height + "\"")
        + (" font-family=\"" + FONTS + "\" font-size=\"" + Layout.FONT_SIZE + "\"")
        + (fill(Color.DEFAULT_FOREGROUND_RGB) + ">\n")
        + ("<rect" + size + fill(Color.DEFAULT_BACKGROUND_RGB) + "/>\n")
        + paths(backgrounds, " shape-rendering=\"crispEdges\"")
        + paths(shapes, "")
        + text
        + "</svg>\n";
  }

  private static String paths(Map<Integer, StringBuilder> layer, String attributes) {
    return layer.entrySet().stream()
        .map(
            path ->
                "<path" + fill(path.getKey()) + attributes + " d=\"" + path.getValue() + "\"/>\n")
        .collect(joining());
  }

  private static String fill(int color) {
    return " fill=\"#" + HexFormat.of().toHexDigits(color, 6) + "\"";
  }

  private void addAreas(List<DrawnCell> cells, int top) {
    for (List<DrawnCell> run : runs(cells, (a, b) -> a.background() == b.background())) {
      DrawnCell first = run.get(0);
      if (first.background() != Color.DEFAULT_BACKGROUND_RGB) {
        int width = run.stream().mapToInt(DrawnCell::width).sum();
        add(backgrounds, first.background(), first.left(), top, rectangle(width, CELL_HEIGHT));
      }
    }
    for (DrawnCell cell : cells) {
      SvgShapes.Shape shape = SvgShapes.find(cell);
      if (shape != null) {
        int color = DrawnCell.blend(cell.foreground(), cell.background(), shape.opacity());
        add(shapes, color, cell.left(), top, shape.path());
      }
      for (int line : cell.lines()) {
        add(
            shapes,
            cell.foreground(),
            cell.left(),
            top + line,
            rectangle(cell.width(), LINE_THICKNESS));
      }
    }
  }

  private static void add(Map<Integer, StringBuilder> layer, int color, int x, int y, String path) {
    layer.computeIfAbsent(color, unused -> new StringBuilder()).append("M" + x + " " + y + path);
  }

  private static String rectangle(int width, int height) {
    return "h" + width + "v" + height + "h-" + width + "z";
  }

  private void addText(List<DrawnCell> cells, int top) {
    int end = cells.size();
    while (end > 0 && cells.get(end - 1).text().equals(" ")) {
      end--;
    }
    if (end > 0) {
      text.append("<text y=\"" + (top + Layout.BASELINE) + "\" xml:space=\"preserve\">");
      runs(cells.subList(0, end), SvgPainter::shareSpan).forEach(this::addSpan);
      text.append("</text>\n");
    }
  }

  /**
   * Viewers agree on how a list of positions applies to ASCII. Any other character gets a span of
   * its own, which also keeps it from being reordered or joined with its neighbours.
   */
  private static boolean shareSpan(DrawnCell a, DrawnCell b) {
    return (isAscii(a)
            && isAscii(b)
            && a.foreground() == b.foreground()
            && a.bold() == b.bold()
            && a.italic() == b.italic())
        || (isPlainShape(a) && isPlainShape(b));
  }

  private static boolean isAscii(DrawnCell cell) {
    return cell.width() == CELL_WIDTH && cell.text().length() == 1 && cell.text().charAt(0) < 0x7f;
  }

  private static boolean isPlainShape(DrawnCell cell) {
    return cell.text().length() == 1 && SvgShapes.find(cell) != null;
  }

  private void addSpan(List<DrawnCell> run) {
    DrawnCell first = run.get(0);
    if (isAscii(first) || isPlainShape(first)) {
      text.append(
          run.stream()
              .map(cell -> Integer.toString(cell.left()))
              .collect(joining(" ", "<tspan x=\"", "\"")));
    } else {
      text.append("<tspan x=\"" + (first.left() + first.width() / 2) + "\" text-anchor=\"middle\"");
    }
    if (SvgShapes.find(first) != null) {
      // It is drawn already, and stands here only to be searched and copied.
      text.append(" fill-opacity=\"0\"");
    } else {
      text.append(
              first.foreground() == Color.DEFAULT_FOREGROUND_RGB ? "" : fill(first.foreground()))
          .append(first.bold() ? " font-weight=\"bold\"" : "")
          .append(first.italic() ? " font-style=\"italic\"" : "");
    }
    text.append('>');
    run.forEach(cell -> cell.text().codePoints().forEach(this::addEscaped));
    text.append("</tspan>");
  }

  private void addEscaped(int c) {
    boolean allowedInXml = (c >= ' ' && c < 0xd800) || (c >= 0xe000 && c <= 0xfffd) || c > 0xffff;
    switch (c) {
      case '&' -> text.append("&amp;");
      case '<' -> text.append("&lt;");
      case '>' -> text.append("&gt;");
      default -> text.appendCodePoint(allowedInXml ? c : 0xfffd);
    }
  }

  /** Cuts a row between each two neighbours that do not belong together. */
  private static List<List<DrawnCell>> runs(
      List<DrawnCell> cells, BiPredicate<DrawnCell, DrawnCell> together) {
    var runs = new ArrayList<List<DrawnCell>>();
    int start = 0;
    for (int end = 1; end <= cells.size(); end++) {
      if (end == cells.size() || !together.test(cells.get(end - 1), cells.get(end))) {
        runs.add(cells.subList(start, end));
        start = end;
      }
    }
    return runs;
  }
}
