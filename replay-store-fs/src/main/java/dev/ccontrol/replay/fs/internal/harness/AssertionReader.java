package dev.ccontrol.replay.fs.internal.harness;

import static dev.ccontrol.replay.fs.internal.harness.ActionReader.payload;
import static dev.ccontrol.replay.fs.internal.harness.ActionReader.withoutPayload;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Assertion.LineTest;
import dev.ccontrol.replay.scenario.Assertion.TextTest;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Style;
import java.util.EnumMap;
import java.util.List;
import java.util.stream.Stream;

/** Reads assertions. */
final class AssertionReader {
  private static final List<String> TYPES =
      Stream.concat(
              Stream.<Enum<?>>concat(Stream.of(TextTest.values()), Stream.of(LineTest.values()))
                  .map(Json::name),
              Stream.of(
                  "cursor_at",
                  "cursor_visible",
                  "cursor_hidden",
                  "screen_empty",
                  "exit_code",
                  "cell_style"))
          .toList();
  private static final List<String> COLORS =
      List.of("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white");

  private AssertionReader() {}

  /** An assertion that cannot be understood can never hold, and has the code of one that fails. */
  static Assertion assertion(Field field) {
    try {
      return read(field.required());
    } catch (ReplayException e) {
      throw new ReplayException(ErrorCode.E_ASSERTION_FAILED, e.detail());
    }
  }

  private static Assertion read(Field field) {
    String type = field.get("type").oneOf(TYPES);
    return switch (type) {
      case "cursor_at" -> {
        Field at = payload(field, "row", "col");
        yield Assertion.cursorAt(orZero(at.get("row")), orZero(at.get("col")));
      }
      case "cursor_visible", "cursor_hidden" ->
          withoutPayload(field, Assertion.cursorVisible(type.equals("cursor_visible")));
      case "screen_empty" -> withoutPayload(field, Assertion.screenEmpty());
      case "exit_code" -> Assertion.exitCode(orZero(payload(field, "code").get("code")));
      case "cell_style" -> cellStyle(field);
      default ->
          type.startsWith("line_")
              ? line(field, field.get("type").constant(LineTest.class))
              : text(field, field.get("type").constant(TextTest.class));
    };
  }

  private static int orZero(Field field) {
    return field.optional(Field::index).orElse(0);
  }

  private static Assertion text(Field field, TextTest test) {
    Field payload = payload(field, ScenarioJson.operand(test.takesPattern()));
    return new Assertion.Text(test, operand(payload, test.takesPattern()));
  }

  private static Assertion line(Field field, LineTest test) {
    Field payload = payload(field, "line", ScenarioJson.operand(test.takesPattern()));
    return new Assertion.Line(
        test, payload.get("line").index(), operand(payload, test.takesPattern()));
  }

  private static String operand(Field payload, boolean pattern) {
    return pattern ? payload.get("pattern").pattern() : payload.get("text").text();
  }

  private static Assertion cellStyle(Field field) {
    String[] fields =
        Stream.concat(
                Stream.of("row", "col", "fg", "bg"),
                Stream.of(Style.Attribute.values()).map(Json::name))
            .toArray(String[]::new);
    Field cell = payload(field, fields);
    var attributes = new EnumMap<Style.Attribute, Boolean>(Style.Attribute.class);
    for (Style.Attribute attribute : Style.Attribute.values()) {
      cell.get(Json.name(attribute))
          .optional(Field::flag)
          .ifPresent(on -> attributes.put(attribute, on));
    }
    Color foreground = cell.get("fg").optional(AssertionReader::color).orElse(null);
    Color background = cell.get("bg").optional(AssertionReader::color).orElse(null);
    if (foreground == null && background == null && attributes.isEmpty()) {
      throw cell.problem("compares nothing; add fg, bg or an attribute such as bold");
    }
    return new Assertion.CellStyle(
        cell.get("row").index(), cell.get("col").index(), foreground, background, attributes);
  }

  private static Color color(Field field) {
    if (field.isNumber()) {
      return new Color.Indexed(field.between(0, 255));
    }
    if (field.isObject()) {
      for (String palette : List.of("ansi16", "ansi_16", "ansi256", "ansi_256")) {
        if (field.get(palette).present()) {
          return new Color.Indexed(
              field.get(palette).between(0, palette.endsWith("16") ? 15 : 255));
        }
      }
      Field rgb = field.get("rgb").required();
      return new Color.Rgb(
          rgb.get("r").between(0, 255), rgb.get("g").between(0, 255), rgb.get("b").between(0, 255));
    }
    String name = field.text();
    if (name.equals("default")) {
      return Color.DEFAULT;
    }
    if (name.matches("#\\p{XDigit}{6}")) {
      int rgb = Integer.parseInt(name.substring(1), 16);
      return new Color.Rgb(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff);
    }
    int basic = COLORS.indexOf(name.replaceFirst("^bright_", ""));
    if (basic < 0) {
      throw field.problem(
          "must be default, a number up to 255, \"#rrggbb\", or one of "
              + String.join(", ", COLORS)
              + ", with or without bright_ before it");
    }
    return new Color.Indexed(name.startsWith("bright_") ? basic + 8 : basic);
  }
}
