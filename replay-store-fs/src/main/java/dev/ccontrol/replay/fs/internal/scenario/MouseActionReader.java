package dev.ccontrol.replay.fs.internal.scenario;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.MouseAction.Button;
import dev.ccontrol.replay.scenario.MouseAction.Direction;
import dev.ccontrol.replay.scenario.MouseAction.Modifier;
import dev.ccontrol.replay.scenario.Target;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the actions of the mouse. */
final class MouseActionReader {
  private static final String[] TARGET = {"text", "index", "row", "col"};

  private MouseActionReader() {}

  static MouseAction click(JsonField action, FieldChecks checks) {
    JsonField click = checks.payload(action, withTarget("button", "count", "modifiers"));
    return new MouseAction.Click(target(click), button(click), count(click), modifiers(click));
  }

  static MouseAction drag(JsonField action, FieldChecks checks) {
    JsonField drag = checks.payload(action, "from", "to", "button", "modifiers");
    return new MouseAction.Drag(
        target(checks.knowing(drag.get("from").required(), TARGET)),
        target(checks.knowing(drag.get("to").required(), TARGET)),
        button(drag),
        modifiers(drag));
  }

  static MouseAction scroll(JsonField action, FieldChecks checks) {
    JsonField scroll = checks.payload(action, withTarget("direction", "count", "modifiers"));
    return new MouseAction.Scroll(
        scroll.get("direction").constant(Direction.class),
        count(scroll),
        Arrays.stream(TARGET).anyMatch(scroll::has) ? target(scroll) : null,
        modifiers(scroll));
  }

  static MouseAction hover(JsonField action, FieldChecks checks) {
    JsonField hover = checks.payload(action, withTarget("modifiers"));
    return new MouseAction.Hover(target(hover), modifiers(hover));
  }

  private static String[] withTarget(String... fields) {
    return Stream.concat(Stream.of(TARGET), Stream.of(fields)).toArray(String[]::new);
  }

  private static Target target(JsonField place) {
    boolean byCell = place.has("row") || place.has("col");
    if (byCell == place.has("text") || (byCell && place.has("index"))) {
      throw place.problem("must have either text, with or without an index, or row and col");
    }
    if (byCell) {
      return Target.cell(place.get("row").index(), place.get("col").index());
    }
    return new Target.Text(
        place.get("text").checked(Target::text),
        place.get("index").optional(JsonField::index).orElse(null));
  }

  private static Button button(JsonField payload) {
    return payload.get("button").optional(name -> name.constant(Button.class)).orElse(Button.LEFT);
  }

  private static int count(JsonField payload) {
    return payload.get("count").optional(n -> n.between(1, MouseAction.MAX_COUNT)).orElse(1);
  }

  private static Set<Modifier> modifiers(JsonField payload) {
    return Set.copyOf(payload.get("modifiers").list(name -> name.constant(Modifier.class)));
  }
}
