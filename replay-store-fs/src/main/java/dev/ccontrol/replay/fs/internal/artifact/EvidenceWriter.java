package dev.ccontrol.replay.fs.internal.artifact;

import static dev.ccontrol.replay.fs.internal.writer.JsonObject.object;

import dev.ccontrol.replay.fs.internal.writer.JsonObject;
import dev.ccontrol.replay.fs.internal.writer.JsonWriter;
import dev.ccontrol.replay.fs.internal.writer.ResultJson;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.spi.Normalization;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns evidence into the text of its files. */
final class EvidenceWriter {
  private EvidenceWriter() {}

  static Map<String, String> files(Evidence evidence, Normalization normalization) {
    RunResult result = evidence.result();
    var files = new TreeMap<String, String>();
    files.put(Layout.RUN, JsonWriter.pretty(result));
    files.put(Layout.POLICY, JsonWriter.pretty(result.run().policy()));
    if (result.scenario() != null) {
      files.put(Layout.SCENARIO, JsonWriter.pretty(result.scenario()));
    }
    List<Observation> snapshots = evidence.snapshots();
    for (int i = 0; i < snapshots.size(); i++) {
      files.put(Layout.snapshot(i), JsonWriter.pretty(ResultJson.snapshot(snapshots.get(i))));
    }
    files.put(Layout.TRANSCRIPT, evidence.transcript());
    files.put(Layout.EVENTS, lines(evidence.observations().stream()));
    files.put(
        Layout.STYLES,
        lines(evidence.observations().stream().map(each -> StyleJson.write(each.screen()))));
    files.put(Layout.NORMALIZATION, JsonWriter.pretty(VerdictFiles.settings(normalization)));
    if (evidence.kind() == Evidence.Kind.DRIVER) {
      files.put(
          Layout.ACTIONS,
          lines(
              IntStream.range(0, result.steps().size())
                  .filter(i -> result.steps().get(i).error() == null)
                  .mapToObj(i -> action(evidence, i))));
    }
    if (!evidence.masked().isEmpty()) {
      files.put(Layout.MASKED, JsonWriter.pretty(evidence.masked().stream().sorted().toList()));
    }
    Evidence.Origin origin = evidence.origin();
    if (origin != null) {
      files.put(
          Layout.ORIGIN,
          JsonWriter.pretty(
              object()
                  .put("artifacts", origin.artifacts().toString())
                  .put("started_in", origin.startedIn().toString())));
    }
    return files;
  }

  private static JsonObject action(Evidence evidence, int index) {
    StepResult taken = evidence.result().steps().get(index);
    return object()
        .put("sequence", index + 1)
        .put("request_id", evidence.requestIds().get(index))
        .put("action", taken.step().action())
        .put("timeout_ms", taken.step().timeout())
        .put("started_at_ms", taken.startedAtMillis())
        .put("ended_at_ms", taken.endedAtMillis());
  }

  private static String lines(Stream<?> values) {
    return values.map(value -> JsonWriter.compact(value) + "\n").collect(Collectors.joining());
  }
}
