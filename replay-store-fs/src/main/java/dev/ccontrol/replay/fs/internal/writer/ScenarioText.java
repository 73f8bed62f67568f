package dev.ccontrol.replay.fs.internal.writer;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.fs.internal.json.Json5Reader;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.text.Bytes;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes a scenario for people to read and edit, without the fields that have their default. */
public final class ScenarioText {
  private static final int YAML_WIDTH = 160;

  private ScenarioText() {}

  /** Returns the scenario as JSON. */
  public static String json(Scenario scenario) {
    return JsonWriter.pretty(document(scenario)) + "\n";
  }

  /** Returns the scenario as YAML, with each action and assertion on a line. */
  public static String yaml(Scenario scenario) {
    var options = new DumperOptions();
    options.setWidth(YAML_WIDTH);
    options.setIndicatorIndent(2);
    options.setIndentWithIndicator(true);
    var text = new StringWriter();
    new Yaml(options).serialize(node("", plain(document(scenario))), text);
    return text.toString();
  }

  private static JsonObject document(Scenario scenario) {
    Policy policy = scenario.run().policy();
    var steps = new ArrayList<JsonObject>();
    scenario.steps().forEach(step -> steps.add(step(step, steps.size() + 1)));
    JsonObject document = ScenarioJson.scenario(scenario).put("steps", steps);
    ((JsonObject) requireNonNull(document.members.get("metadata")))
        .members
        .values()
        .removeIf(Objects::isNull);
    ((JsonObject) requireNonNull(document.members.get("run")))
        .put(
            "policy",
            policy.equals(Policy.DEFAULT) ? null : changes(plain(policy), plain(Policy.DENY_ALL)))
        .members
        .values()
        .removeIf(value -> value == null || value.equals(List.of()));
    return document;
  }

  private static JsonObject step(Step step, int number) {
    Step usual = Step.of(step.id(), step.action(), step.assertions().toArray(Assertion[]::new));
    return JsonObject.object()
        .putIfSet("id", ScenarioJson.unless("step-" + number, step.id()))
        .putIfSet("name", ScenarioJson.unless(usual.name(), step.name()))
        .put("action", step.action())
        .putIfSet("assert", ScenarioJson.unless(List.of(), step.assertions()))
        .putIfSet("timeout_ms", ScenarioJson.unless(usual.timeout(), step.timeout()))
        .putIfSet("retries", ScenarioJson.unless(usual.retries(), step.retries()));
  }

  /** Returns a value without the members in which it equals the usual one. */
  private static @Nullable Object changes(@Nullable Object value, @Nullable Object usual) {
    if (!(value instanceof Map<?, ?> members && usual instanceof Map<?, ?> usualMembers)) {
      return value;
    }
    var changed = new LinkedHashMap<Object, @Nullable Object>();
    members.forEach(
        (name, member) -> {
          if (!Objects.equals(member, usualMembers.get(name))) {
            changed.put(name, changes(member, usualMembers.get(name)));
          }
        });
    return changed;
  }

  /** Returns a value as the maps, lists and scalars of its JSON. */
  private static @Nullable Object plain(Object value) {
    return Json5Reader.read("", Bytes.utf8(JsonWriter.compact(value))).plain();
  }

  private static Node node(String name, @Nullable Object value) {
    if (value instanceof Map<?, ?> members) {
      var tuples = new ArrayList<NodeTuple>();
      members.forEach(
          (key, member) ->
              tuples.add(new NodeTuple(scalar(Tag.STR, key, false), node(key.toString(), member))));
      boolean inline = members.containsKey("payload") || name.equals("initial_size");
      return new MappingNode(Tag.MAP, tuples, inline ? FlowStyle.FLOW : FlowStyle.BLOCK);
    } else if (value instanceof List<?> items) {
      List<Node> nodes = items.stream().map(item -> node(name, item)).toList();
      return new SequenceNode(
          Tag.SEQ, nodes, name.equals("args") ? FlowStyle.FLOW : FlowStyle.BLOCK);
    } else if (value instanceof String text) {
      // Only double quotes can show line ends and controls as escapes.
      boolean quoted =
          name.equals("text")
              || text.chars()
                  .anyMatch(c -> Character.isISOControl(c) || c == 0x2028 || c == 0x2029);
      return scalar(Tag.STR, text, quoted);
    }
    return scalar(
        value == null ? Tag.NULL : value instanceof Boolean ? Tag.BOOL : Tag.INT, value, false);
  }

  private static Node scalar(Tag tag, @Nullable Object value, boolean quoted) {
    return new ScalarNode(
        tag,
        String.valueOf(value),
        null,
        null,
        quoted ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN);
  }
}
