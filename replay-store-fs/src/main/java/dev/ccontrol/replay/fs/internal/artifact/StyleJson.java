package dev.ccontrol.replay.fs.internal.artifact;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ccontrol.replay.fs.internal.harness.Json;
import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Style;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot's lines leave out: colours, attributes and widths. A row is null if it is plain,
 * and else a list of spans. A span has one cell for each code point, or is a single cell if it has
 * a {@code width}.
 */
final class StyleJson {
  private StyleJson() {}

  static Json write(Screen screen) {
    return Json.object()
        .with("title", screen.title())
        .with("rows", screen.content().stream().map(StyleJson::spans).toList());
  }

  private static @Nullable List<Json> spans(Row row) {
    List<Cell> cells = row.cells();
    if (cells.stream().allMatch(cell -> isSimple(cell) && cell.style().equals(Style.DEFAULT))) {
      return null;
    }
    var spans = new ArrayList<Json>();
    for (int at = 0; at < cells.size(); ) {
      Cell first = cells.get(at++);
      var text = new StringBuilder(first.text());
      while (isSimple(first)
          && at < cells.size()
          && isSimple(cells.get(at))
          && cells.get(at).style().equals(first.style())) {
        text.append(cells.get(at++).text());
      }
      if (first.width() > 0) {
        Json span = styled(Json.object().with("text", text), first.style());
        spans.add(isSimple(first) ? span : span.with("width", first.width()));
      }
    }
    return spans;
  }

  private static boolean isSimple(Cell cell) {
    return cell.width() == 1 && cell.text().codePointCount(0, cell.text().length()) == 1;
  }

  private static Json styled(Json span, Style style) {
    color(span, "fg", style.foreground());
    color(span, "bg", style.background());
    style.attributes().forEach(attribute -> span.with(name(attribute), true));
    return span;
  }

  private static void color(Json span, String name, Color color) {
    if (color instanceof Color.Indexed indexed) {
      span.with(name, indexed.index());
    } else if (color instanceof Color.Rgb rgb) {
      span.with(name, List.of(rgb.red(), rgb.green(), rgb.blue()));
    }
  }

  private static String name(Style.Attribute attribute) {
    return attribute.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the row that has this text and these spans, if it has any. */
  static Row read(String line, JsonNode spans, int cols) {
    var cells = new ArrayList<Cell>(cols);
    if (!spans.isArray()) {
      addSimple(cells, line, Style.DEFAULT);
    }
    for (JsonNode span : spans) {
      var style =
          new Style(
              color(span.path("fg")),
              color(span.path("bg")),
              Stream.of(Style.Attribute.values())
                  .filter(attribute -> span.path(name(attribute)).asBoolean())
                  .collect(Collectors.toSet()));
      String text = span.path("text").asText();
      if (!span.has("width")) {
        addSimple(cells, text, style);
      } else if (span.get("width").asInt() == 2) {
        cells.add(new Cell(text, 2, style));
        cells.add(new Cell("", 0, style));
      } else {
        cells.add(new Cell(text, 1, style));
      }
    }
    cells.addAll(Collections.nCopies(Math.max(0, cols - cells.size()), Cell.BLANK));
    return new Row(line, cells.subList(0, cols), false);
  }

  private static void addSimple(List<Cell> cells, String text, Style style) {
    text.codePoints().forEach(c -> cells.add(new Cell(Character.toString(c), 1, style)));
  }

  private static Color color(JsonNode color) {
    if (color.isArray()) {
      return new Color.Rgb(
          color.path(0).asInt() & 0xff, color.path(1).asInt() & 0xff, color.path(2).asInt() & 0xff);
    }
    return color.isInt() ? new Color.Indexed(color.asInt() & 0xff) : Color.DEFAULT;
  }
}
