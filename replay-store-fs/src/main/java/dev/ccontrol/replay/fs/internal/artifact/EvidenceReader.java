package dev.ccontrol.replay.fs.internal.artifact;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue;
import dev.ccontrol.replay.fs.internal.scenario.ScenarioFiles;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.spi.ScenarioFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an artifacts folder. If it has checksums, files that they do not list are ignored. */
final class EvidenceReader {
  /** Accepts all keys and patterns, since they are checked again when a run starts. */
  private static final ScenarioFormat.Review UNCHECKED = new ScenarioFormat.Review() {};

  /** Stands for a line that an optional file lacks. */
  private static final JsonField EMPTY = JsonField.root(JsonValue.object(Set.of()));

  private final Path folder;
  private final @Nullable Map<String, String> listed;
  private final JsonField run;

  EvidenceReader(Path folder) {
    this.folder = folder;
    this.listed = Checksums.listedIn(folder).orElse(null);
    this.run = json(Layout.RUN);
  }

  private boolean has(String file) {
    return listed != null ? listed.containsKey(file) : Files.exists(folder.resolve(file));
  }

  private JsonField json(String file) {
    return ArtifactFiles.json(folder.resolve(file));
  }

  private List<JsonField> lines(String file) {
    return has(file) ? ArtifactFiles.jsonLines(folder.resolve(file)) : List.of();
  }

  Evidence read() throws IOException {
    Evidence.Kind kind =
        !run.has("scenario")
            ? Evidence.Kind.EXEC
            : has(Layout.ACTIONS) ? Evidence.Kind.DRIVER : Evidence.Kind.SCENARIO;
    List<Observation> observations = observations(kind);
    RunResult result =
        result(observations.isEmpty() ? null : observations.get(observations.size() - 1));
    return new Evidence(
        kind,
        result,
        observations,
        has(Layout.TRANSCRIPT) ? ArtifactFiles.text(folder.resolve(Layout.TRANSCRIPT)) : "",
        kind == Evidence.Kind.DRIVER ? requestIds(result.steps().size()) : List.of(),
        has(Layout.MASKED)
            ? Set.copyOf(json(Layout.MASKED).list(part -> part.constant(Evidence.Part.class)))
            : Set.of(),
        has(Layout.EVENTS),
        has(Layout.ORIGIN) ? origin(json(Layout.ORIGIN)) : null);
  }

  private static Evidence.Origin origin(JsonField json) {
    return new Evidence.Origin(json.get("artifacts").path(), json.get("started_in").path());
  }

  /** Actions that failed are not in the file, and get an empty id. */
  private List<String> requestIds(int steps) {
    var ids = new ArrayList<>(Collections.nCopies(steps, ""));
    for (JsonField action : steps == 0 ? List.<JsonField>of() : lines(Layout.ACTIONS)) {
      ids.set(action.get("sequence").between(1, steps) - 1, action.get("request_id").textOr(""));
    }
    return ids;
  }

  private RunResult result(@Nullable Observation last) {
    var files = new ScenarioFiles();
    Policy policy = files.readPolicy(folder.resolve(Layout.POLICY), UNCHECKED);
    Scenario scenario =
        run.has("scenario") ? files.readScenario(folder.resolve(Layout.SCENARIO), UNCHECKED) : null;
    RunSpec spec =
        scenario != null
            ? scenario.run().withPolicy(policy)
            : new RunSpec(
                run.get("command").text(),
                run.get("args").list(JsonField::text),
                null,
                last == null ? TerminalSize.DEFAULT : last.screen().size(),
                policy);
    JsonField exit = run.get("exit_status");
    return new RunResult(
        id(run.get("run_id")),
        run.get("status").constant(RunResult.Status.class),
        run.get("ended_at_ms").countOr(0),
        spec,
        run.get("cwd").path(),
        scenario == null ? null : scenario.withRun(spec),
        scenario == null
            ? List.of()
            : paired(scenario.steps(), run.get("steps"), EvidenceReader::step),
        last,
        exit(exit),
        exit.get("terminated_by_harness").flag(),
        error(run.get("error")));
  }

  /** Reads each result together with the step or assertion at the same place in the scenario. */
  private static <P, R> List<R> paired(
      List<P> planned, JsonField results, BiFunction<P, JsonField, R> reader) {
    List<JsonField> items = results.items();
    if (items.size() > planned.size()) {
      throw results.problem("has more entries than " + Layout.SCENARIO);
    }
    return IntStream.range(0, items.size())
        .mapToObj(i -> reader.apply(planned.get(i), items.get(i)))
        .toList();
  }

  private static StepResult step(Step step, JsonField json) {
    return new StepResult(
        step,
        json.get("status").constant(StepResult.Status.class),
        json.get("attempts").indexOr(0),
        json.get("started_at_ms").countOr(0),
        json.get("ended_at_ms").countOr(0),
        paired(step.assertions(), json.get("assertions"), EvidenceReader::verdict),
        error(json.get("error")));
  }

  private static StepResult.Verdict verdict(Assertion assertion, JsonField json) {
    String message = json.get("passed").flag() ? null : json.get("message").textOr("");
    return new StepResult.Verdict(assertion, message, ArtifactFiles.members(json.get("details")));
  }

  private static @Nullable ExitStatus exit(JsonField exit) {
    return Signal.withNumber(exit.get("signal").indexOr(0))
        .map(ExitStatus::killedBy)
        .or(() -> exit.get("exit_code").optional(code -> ExitStatus.exited(code.between(0, 255))))
        .orElse(null);
  }

  private static @Nullable RunError error(JsonField error) {
    if (!error.present()) {
      return null;
    }
    List<String> codes = Stream.of(ErrorCode.values()).map(Enum::name).toList();
    return error(ErrorCode.valueOf(error.get("code").oneOf(codes)), error);
  }

  static RunError error(ErrorCode code, JsonField error) {
    return new RunError(
        code, error.get("message").textOr(""), ArtifactFiles.members(error.get("context")));
  }

  /** Returns an observation for each snapshot file, and then the final one. */
  private List<Observation> observations(Evidence.Kind kind) throws IOException {
    JsonField last = run.get("final_observation");
    if (!last.present()) {
      return List.of();
    }
    List<String> snapshots =
        kind == Evidence.Kind.EXEC
            ? List.of()
            : listed == null
                ? Layout.snapshotsIn(folder)
                : listed.keySet().stream().filter(Layout::isSnapshot).toList();
    Iterator<JsonField> logged = lines(Layout.EVENTS).iterator();
    Iterator<JsonField> styles = lines(Layout.STYLES).iterator();
    var observations = new ArrayList<Observation>();
    for (String snapshot : snapshots) {
      observations.add(observation(next(logged), json(snapshot), next(styles)));
    }
    observations.add(observation(last, last.get("screen"), next(styles)));
    return observations;
  }

  private static JsonField next(Iterator<JsonField> lines) {
    return lines.hasNext() ? lines.next() : EMPTY;
  }

  private Observation observation(JsonField json, JsonField snapshot, JsonField styles) {
    return new Observation(
        id(run.get("run_id")),
        id(run.get("final_observation").get("session_id")),
        id(snapshot.get("snapshot_id")),
        json.get("timestamp_ms").countOr(0),
        screen(snapshot, styles),
        json.get("transcript_delta").textOr(""),
        json.get("events").list(EvidenceReader::event));
  }

  private static Observation.Event event(JsonField event) {
    return new Observation.Event(
        event.get("type").text(),
        event.get("message").textOr(""),
        ArtifactFiles.members(event.get("details")));
  }

  private static Screen screen(JsonField snapshot, JsonField styles) {
    int height = snapshot.get("rows").between(1, RunSpec.MAX_SIZE);
    int width = snapshot.get("cols").between(1, RunSpec.MAX_SIZE);
    List<String> lines = snapshot.get("lines").list(JsonField::text);
    if (lines.size() < height) {
      throw snapshot
          .get("lines")
          .problem("must have one entry for each of the " + height + " rows");
    }
    JsonField cursor = snapshot.get("cursor");
    return new Screen(
        new TerminalSize(height, width),
        StyleJson.read(lines.subList(0, height), styles.get("rows").items(), width),
        new Cursor(
            cursor.get("row").indexOr(0),
            cursor.get("col").indexOr(0),
            cursor.get("visible").flag()),
        snapshot.get("alternate_screen").flag(),
        styles.get("title").textOr(""),
        List.of());
  }

  private static UUID id(JsonField field) {
    try {
      return UUID.fromString(field.text());
    } catch (IllegalArgumentException e) {
      throw field.problem("is not a UUID");
    }
  }
}
