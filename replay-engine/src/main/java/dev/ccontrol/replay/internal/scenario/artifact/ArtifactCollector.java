package dev.ccontrol.replay.internal.scenario.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.playback.Handover;
import dev.ccontrol.replay.internal.record.LiveRun;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.redact.ArtifactMasker;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunListener;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.spi.ArtifactStore;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.spi.Normalization;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps all of a run in memory and writes it at the end, when every secret is known. */
public final class ArtifactCollector implements RunListener {
  private final Call call;
  private final ArtifactStore.Folder folder;
  private final Evidence.Kind kind;
  private final Normalization normalization;
  private final List<Observation> observations = new ArrayList<>();
  private final List<ActionResult> actions = new ArrayList<>();

  /**
   * The delays that a replay skipped. They are added back, so that the run's tape has the recorded
   * timing.
   */
  private final AtomicLong skippedNanos = new AtomicLong();

  private @Nullable LiveRun recording;
  private @Nullable Observation carriedOver;

  public ArtifactCollector(
      Call call, ArtifactStore.Folder folder, Evidence.Kind kind, Normalization normalization) {
    this.call = call;
    this.folder = folder;
    this.kind = kind;
    this.normalization = normalization;
  }

  /** Returns a factory that also records the conversation, whether it is live or replayed. */
  public TransportFactory taping(TransportFactory factory) {
    return (launch, listener) -> {
      var time = new TimeSource(call.time().clock(), () -> call.time().now() + skippedNanos.get());
      var run = new LiveRun(call, Handover.FRESH, listener, time);
      recording = run;
      run.start(factory);
      return run.transport();
    };
  }

  public void skipped(long millis) {
    skippedNanos.addAndGet(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  @Override
  public void observed(Observation observation) {
    observations.add(carriedOver == null ? observation : joined(carriedOver, observation));
    carriedOver = null;
  }

  /** A request that was never started gets no snapshot; its output goes into the next one. */
  @Override
  public void acted(ActionResult result) {
    if (result.sequence() == 0) {
      carriedOver = observations.remove(observations.size() - 1);
    } else {
      actions.add(result);
    }
  }

  private static Observation joined(Observation earlier, Observation later) {
    return new Observation(
        later.runId(),
        later.sessionId(),
        later.snapshotId(),
        later.timestampMillis(),
        later.screen(),
        earlier.transcriptDelta() + later.transcriptDelta(),
        Stream.concat(earlier.events().stream(), later.events().stream()).toList());
  }

  /**
   * Writes the folder. If a redactor fails, nothing is written.
   *
   * @param startedIn ccontrol's own working folder
   */
  public void file(RunResult result, Path startedIn) {
    var evidence =
        new Evidence(
            kind,
            kind == Evidence.Kind.DRIVER ? withActionsAsSteps(result) : withFolderInPolicy(result),
            observations,
            observations.stream().map(Observation::transcriptDelta).collect(Collectors.joining()),
            actions.stream().map(ActionResult::requestId).toList(),
            Set.of(),
            true,
            new Evidence.Origin(folder.path(), startedIn));
    Tape raw =
        recording == null ? Tape.of(call.meta(), List.of(Exchange.of(null))) : recording.tape();
    Tape decorated =
        observations.isEmpty() || recording == null || recording.transport().broken()
            ? null
            : TapeFinisher.decorateAndLearnSecrets(call, raw);
    Secrets secrets = call.secrets();
    Normalization settings = normalization;
    if (secrets != null) {
      if (decorated != null) {
        secrets.learn(decorated);
      }
      var masker = new EvidenceMasker(new ArtifactMasker(secrets, raw));
      evidence = masker.of(evidence);
      settings = masker.of(settings);
    }
    folder.write(
        evidence,
        decorated == null ? null : TapeFinisher.prepareForStorage(call, decorated),
        settings);
  }

  /**
   * Without a scenario, only the policy can keep that the run named its working folder. A baseline
   * under an automatic policy would otherwise run in the folder of whoever checks it.
   */
  private static RunResult withFolderInPolicy(RunResult result) {
    RunSpec run = result.run();
    if (result.scenario() != null || run.cwd() == null || !run.policy().automatic()) {
      return result;
    }
    return new RunResult(
        result.runId(),
        result.status(),
        result.durationMillis(),
        run.withPolicy(run.policy().toBuilder().workingDir(result.cwd()).build()),
        result.cwd(),
        null,
        result.steps(),
        result.finalObservation(),
        result.exit(),
        result.terminatedByHarness(),
        result.error());
  }

  private RunResult withActionsAsSteps(RunResult result) {
    var steps = new ArrayList<StepResult>();
    for (ActionResult action : actions) {
      String name = "driver-step-" + action.sequence();
      var step =
          new Step(
              UUID.nameUUIDFromBytes((result.runId() + name).getBytes(UTF_8)).toString(),
              name,
              action.action(),
              List.of(),
              action.timeout(),
              0);
      steps.add(
          new StepResult(
              step,
              action.error() == null ? StepResult.Status.PASSED : StepResult.Status.ERRORED,
              1,
              action.startedAtMillis(),
              action.endedAtMillis(),
              List.of(),
              action.error()));
    }
    var scenario =
        new Scenario(
            "driver-session",
            "generated from driver-actions.jsonl",
            result.run(),
            steps.stream().map(StepResult::step).toList());
    return new RunResult(
        result.runId(),
        result.status(),
        result.durationMillis(),
        result.run(),
        result.cwd(),
        scenario,
        steps,
        result.finalObservation(),
        result.exit(),
        result.terminatedByHarness(),
        result.error());
  }
}
