package dev.ccontrol.replay.internal.scenario.artifact;

import dev.ccontrol.replay.internal.redact.ArtifactMasker;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.spi.Normalization;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Masks a run's evidence. */
final class EvidenceMasker {
  private final ArtifactMasker masker;
  private final RunSpecMasker plan;

  EvidenceMasker(ArtifactMasker masker) {
    this.masker = masker;
    this.plan = new RunSpecMasker(masker);
  }

  Normalization of(Normalization settings) {
    return new Normalization(
        settings.strict(), settings.filters(), plan.rules(settings.rules()), settings.source());
  }

  Evidence of(Evidence real) {
    List<String> deltas =
        masker.output(real.observations().stream().map(Observation::transcriptDelta).toList());
    List<Observation> observations =
        IntStream.range(0, deltas.size())
            .mapToObj(i -> observation(real.observations().get(i), deltas.get(i)))
            .toList();
    RunResult result =
        result(
            real.result(),
            observations.isEmpty() ? null : observations.get(observations.size() - 1));
    Evidence.Origin origin = real.origin();
    return new Evidence(
        real.kind(),
        result,
        observations,
        String.join("", deltas),
        real.requestIds().stream().map(masker::value).toList(),
        changed(real.result(), result),
        true,
        origin == null
            ? null
            : new Evidence.Origin(plan.path(origin.artifacts()), plan.path(origin.startedIn())));
  }

  private static Set<Evidence.Part> changed(RunResult real, RunResult masked) {
    var parts = EnumSet.noneOf(Evidence.Part.class);
    if (!real.run().withPolicy(masked.run().policy()).equals(masked.run())) {
      parts.add(Evidence.Part.COMMAND);
    }
    if (!real.run().policy().equals(masked.run().policy())) {
      parts.add(Evidence.Part.POLICY);
    }
    if (!actionsAndAssertions(real).equals(actionsAndAssertions(masked))
        || !files(real).equals(files(masked))) {
      parts.add(Evidence.Part.STEPS);
    }
    return parts;
  }

  private static Optional<Map<String, Scenario.Fixture>> files(RunResult result) {
    return Optional.ofNullable(result.scenario()).map(Scenario::files);
  }

  private static List<List<Object>> actionsAndAssertions(RunResult result) {
    return result.scenario() == null
        ? List.of()
        : result.scenario().steps().stream()
            .map(step -> List.of(step.action(), step.assertions()))
            .toList();
  }

  private RunResult result(RunResult real, @Nullable Observation last) {
    RunSpec run = plan.run(real.run());
    Scenario scenario = real.scenario();
    var steps = new ArrayList<StepResult>();
    if (scenario != null) {
      scenario =
          new Scenario(
              masker.value(scenario.name()),
              scenario.description() == null ? null : masker.value(scenario.description()),
              run,
              plan.steps(scenario.steps()),
              scenario.files() == null ? null : plan.files(scenario.files()));
      for (StepResult taken : real.steps()) {
        steps.add(step(scenario.steps().get(steps.size()), taken));
      }
    }
    return new RunResult(
        real.runId(),
        real.status(),
        real.durationMillis(),
        run,
        plan.path(real.cwd()),
        scenario,
        steps,
        last,
        real.exit(),
        real.terminatedByHarness(),
        error(real.error()));
  }

  private StepResult step(Step masked, StepResult real) {
    List<StepResult.Verdict> verdicts =
        real.assertions().stream()
            .map(
                verdict ->
                    new StepResult.Verdict(
                        plan.assertion(verdict.assertion()),
                        verdict.message() == null ? null : masker.message(verdict.message()),
                        details(verdict.details())))
            .toList();
    return new StepResult(
        masked,
        real.status(),
        real.attempts(),
        real.startedAtMillis(),
        real.endedAtMillis(),
        verdicts,
        error(real.error()));
  }

  private @Nullable RunError error(@Nullable RunError real) {
    return real == null
        ? null
        : new RunError(real.code(), masker.message(real.message()), details(real.context()));
  }

  private Observation observation(Observation real, String delta) {
    return new Observation(
        real.runId(),
        real.sessionId(),
        real.snapshotId(),
        real.timestampMillis(),
        masker.screen(real.screen()),
        delta,
        real.events().stream()
            .map(
                event ->
                    new Observation.Event(event.type(), event.message(), details(event.details())))
            .toList());
  }

  private Map<String, Object> details(Map<?, ?> real) {
    var masked = new LinkedHashMap<String, Object>();
    real.forEach((name, value) -> masked.put(name.toString(), detail(value)));
    return masked;
  }

  private Object detail(Object value) {
    if (value instanceof Map<?, ?> map) {
      return details(map);
    } else if (value instanceof List<?> list) {
      return list.stream().map(this::detail).toList();
    }
    return value instanceof Number || value instanceof Boolean
        ? value
        : masker.message(value.toString());
  }
}
