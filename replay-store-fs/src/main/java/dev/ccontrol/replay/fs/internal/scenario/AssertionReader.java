package dev.ccontrol.replay.fs.internal.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.fs.internal.json.DocumentException;
import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Assertion.LineTest;
import dev.ccontrol.replay.scenario.Assertion.TextTest;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.screen.Style;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.stream.Stream;

/** Reads assertions. */
final class AssertionReader {
  private static final List<String> TYPES =
      Stream.concat(
              Stream.<Enum<?>>concat(Stream.of(TextTest.values()), Stream.of(LineTest.values()))
                  .map(JsonField::nameOf),
              Stream.of(
                  "cursor_at",
                  "cursor_visible",
                  "cursor_hidden",
                  "screen_empty",
                  "exit_code",
                  "cell_style",
                  "snapshot"))
          .toList();
  private static final List<String> COLORS =
      List.of("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white");

  private AssertionReader() {}

  /** A malformed assertion has the error code of one that fails. */
  static Assertion assertion(JsonField field, Path scenario, FieldChecks checks) {
    try {
      return read(field.required(), scenario, checks);
    } catch (DocumentException e) {
      throw e.as(ErrorCode.E_ASSERTION_FAILED);
    }
  }

  private static Assertion read(JsonField field, Path scenario, FieldChecks checks) {
    String type = field.get("type").oneOf(TYPES);
    return switch (type) {
      case "cursor_at" -> {
        JsonField at = checks.payload(field, "row", "col");
        yield Assertion.cursorAt(at.get("row").indexOr(0), at.get("col").indexOr(0));
      }
      case "cursor_visible", "cursor_hidden" ->
          checks.withoutPayload(field, Assertion.cursorVisible(type.equals("cursor_visible")));
      case "screen_empty" -> checks.withoutPayload(field, Assertion.screenEmpty());
      case "exit_code" -> Assertion.exitCode(checks.only(field, "code").indexOr(0));
      case "snapshot" ->
          Assertion.snapshot(Assertion.ScreenSnapshot.folderFor(scenario), snapshot(field, checks));
      case "cell_style" -> cellStyle(field, checks);
      default -> type.startsWith("line_") ? line(field, checks) : text(field, checks);
    };
  }

  private static Assertion text(JsonField field, FieldChecks checks) {
    TextTest test = field.get("type").constant(TextTest.class);
    return new Assertion.Text(
        test,
        test.takesPattern()
            ? checks.pattern(checks.only(field, "pattern"))
            : checks.only(field, "text").text());
  }

  private static Assertion line(JsonField field, FieldChecks checks) {
    LineTest test = field.get("type").constant(LineTest.class);
    JsonField payload = checks.payload(field, "line", test.takesPattern() ? "pattern" : "text");
    return new Assertion.Line(
        test,
        payload.get("line").index(),
        test.takesPattern() ? checks.pattern(payload.get("pattern")) : payload.get("text").text());
  }

  private static Snapshot snapshot(JsonField field, FieldChecks checks) {
    JsonField payload = checks.payload(field, "name", "styles", "mask");
    Snapshot snapshot = Snapshot.named(payload.get("name").checked(Snapshot::named));
    for (JsonField mask : payload.get("mask").items()) {
      if (mask.is(Kind.OBJECT)) {
        checks.knowing(mask, "row", "col", "rows", "cols");
        snapshot =
            snapshot.masking(
                mask.get("row").index(),
                mask.get("col").indexOr(0),
                mask.get("rows").optional(AssertionReader::extent).orElse(1),
                mask.get("cols").optional(AssertionReader::extent).orElse(RunSpec.MAX_SIZE));
      } else {
        snapshot = snapshot.masking(checks.pattern(mask));
      }
    }
    return payload.get("styles").flag() ? snapshot.withStyles() : snapshot;
  }

  private static int extent(JsonField field) {
    return field.between(1, Integer.MAX_VALUE);
  }

  private static Assertion cellStyle(JsonField field, FieldChecks checks) {
    String[] fields =
        Stream.concat(
                Stream.of("row", "col", "fg", "bg"),
                Stream.of(Style.Attribute.values()).map(JsonField::nameOf))
            .toArray(String[]::new);
    JsonField cell = checks.payload(field, fields);
    var attributes = new EnumMap<Style.Attribute, Boolean>(Style.Attribute.class);
    for (Style.Attribute attribute : Style.Attribute.values()) {
      cell.get(JsonField.nameOf(attribute))
          .optional(JsonField::flag)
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

  private static Color color(JsonField field) {
    if (field.number() != null) {
      return new Color.Indexed(field.between(0, 255));
    }
    if (field.is(Kind.OBJECT)) {
      for (String palette : List.of("ansi16", "ansi_16", "ansi256", "ansi_256")) {
        if (field.has(palette)) {
          return new Color.Indexed(
              field.get(palette).between(0, palette.endsWith("16") ? 15 : 255));
        }
      }
      JsonField rgb = field.get("rgb").required();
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
