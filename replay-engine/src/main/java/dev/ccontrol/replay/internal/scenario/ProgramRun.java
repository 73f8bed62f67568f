package dev.ccontrol.replay.internal.scenario;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.scenario.artifact.ArtifactCollector;
import dev.ccontrol.replay.internal.scenario.capture.SecretVariables;
import dev.ccontrol.replay.internal.scenario.policy.BudgetErrors;
import dev.ccontrol.replay.internal.scenario.policy.Confinement;
import dev.ccontrol.replay.internal.scope.Launcher;
import dev.ccontrol.replay.internal.scope.SessionSecrets;
import dev.ccontrol.replay.internal.session.SteppedClock;
import dev.ccontrol.replay.internal.session.WaitKind;
import dev.ccontrol.replay.internal.snapshot.SessionSnapshots;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunListener;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunResult.Status;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.spi.ArtifactStore;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.spi.Normalization;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One run from its policy check to its result, with its listeners and artifacts. */
final class ProgramRun implements RunListener.Start {
  /** What a baseline check adds to a run: a folder that replaces the policy's, and a pacer. */
  record BaselineRerun(
      Path baseline,
      ArtifactStore.Folder folder,
      Normalization normalization,
      BaselinePacer pacer) {}

  /** The parts that exist once the program has started. */
  record Started(
      RunningProgram program,
      OutputObserver observer,
      StepSnapshots snapshots,
      AssertionEvaluator evaluator,
      ActionExecutor executor) {}

  private final RunContext context;
  private final Evidence.Kind kind;
  private final RunSpec spec;
  private final @Nullable Scenario scenario;
  private final RunOptions options;
  private final @Nullable BaselineRerun rerun;
  private final SecretVariables variables;
  private final List<RunListener> listeners;
  private final UUID runId;
  private final UUID sessionId;
  private final List<StepResult> steps = new ArrayList<>();
  private UnaryOperator<String> mask = UnaryOperator.identity();
  private Confinement confinement;
  private @Nullable FixtureFolder fixtures;
  private @Nullable Started started;
  private @Nullable SessionSnapshots snapshots;
  private @Nullable ArtifactCollector collector;
  private @Nullable ReplayException artifactFailure;

  ProgramRun(
      RunContext context,
      Evidence.Kind kind,
      RunSpec spec,
      @Nullable Scenario scenario,
      RunOptions options,
      @Nullable BaselineRerun rerun) {
    this.context = context;
    this.kind = kind;
    this.spec = spec;
    this.scenario = scenario;
    this.options = options;
    this.rerun = rerun;
    this.variables = new SecretVariables(scenario, context.host().environment());
    this.confinement = context.confinement(variables.expand(spec));
    this.listeners = new ArrayList<>(options.listeners());
    this.runId = context.ids().get();
    this.sessionId = context.ids().get();
  }

  @Override
  public UUID runId() {
    return runId;
  }

  @Override
  public RunSpec run() {
    return spec;
  }

  @Override
  public Optional<Scenario> scenario() {
    return Optional.ofNullable(scenario);
  }

  @Override
  public Optional<Path> artifacts() {
    return Optional.of(options.artifacts().orElse(spec.policy().artifacts()))
        .filter(Policy.Artifacts::enabled)
        .map(Policy.Artifacts::dir)
        .or(options::failureArtifacts);
  }

  @Override
  public String mask(String text) {
    return mask.apply(text);
  }

  /** Runs the scenario's steps, or the program alone if there is no scenario, to the end. */
  RunResult runToEnd() {
    RunError error;
    try {
      Started parts = start();
      error = scenario == null ? exec(parts) : takeSteps(parts, scenario);
    } catch (ReplayException e) {
      return finish(Status.ERRORED, RunError.of(e));
    } catch (RuntimeException | Error e) {
      abandon(e);
      throw e;
    }
    return finish(error == null ? Status.PASSED : Status.FAILED, error);
  }

  /** Starts the program, and returns the driver that goes on with the run. */
  Driver drive() {
    try {
      return new DriverSession(this, start());
    } catch (ReplayException e) {
      finish(Status.ERRORED, RunError.of(e));
      throw e;
    }
  }

  private Started start() {
    List<Step> planned = scenario == null ? List.of() : scenario.steps();
    confinement.require(options.artifacts().orElse(null), planned.size());
    planned.forEach(StepValidator::check);
    if (scenario != null && scenario.files() != null) {
      fixtures = new FixtureFolder(context);
      fixtures.fill(scenario.files(), confinement);
      confinement = context.confinement(fixtures.around(variables.expand(spec), confinement));
    }
    Optional<Path> evidence = rerun != null ? Optional.of(rerun.baseline()) : artifacts();
    Launcher launcher = context.launcher();
    Call call = launcher.newCall(confinement.launch());
    variables.values().forEach(call::learnSecret);
    var secrets = new SessionSecrets(call);
    mask = secrets::mask;
    List<Path> snapshotFolders =
        planned.stream().flatMap(StepSnapshots::in).map(Assertion.ScreenSnapshot::folder).toList();
    if (!snapshotFolders.isEmpty()) {
      snapshotFolders.forEach(context.trusted()::add);
      snapshots =
          SessionSnapshots.ofScenario(
              launcher.snapshotFiles(), call, secrets::masker, rerun != null);
    }
    if (rerun != null) {
      collector = new ArtifactCollector(call, rerun.folder(), kind, rerun.normalization());
    } else if (artifacts().isPresent()) {
      ArtifactStore.Folder folder = context.artifacts().claim(artifacts().orElseThrow());
      collector = new ArtifactCollector(call, folder, kind, Normalization.NONE);
    }
    if (collector != null) {
      listeners.add(0, collector);
    }
    tell(listener -> listener.started(this));
    var clock = new SteppedClock(context.nanoTime(), budgets().maxRuntime());
    LongConsumer delays = clock::recordedDelay;
    call.onSkippedDelay(collector == null ? delays : delays.andThen(collector::skipped));
    TransportFactory live =
        (launch, listener) -> {
          variables.requireAll();
          return confinement.factory(launcher::live, evidence).open(launch, listener);
        };
    TransportFactory factory =
        (launch, listener) -> secrets.open(watch -> launcher.open(call, watch, live), listener);
    var program =
        new RunningProgram(
            confinement.launch(),
            collector == null ? factory : collector.taping(factory),
            clock,
            budgets(),
            context.strictUtf8(),
            screen -> tell(listener -> listener.drawn(screen)));
    var observer = new OutputObserver(program.session());
    var stepSnapshots = new StepSnapshots(program, snapshots);
    var evaluator = new AssertionEvaluator(program.session(), observer, stepSnapshots, mask);
    var executor = new ActionExecutor(program, evaluator, variables, budgets().maxWait());
    started = new Started(program, observer, stepSnapshots, evaluator, executor);
    return started;
  }

  private @Nullable RunError exec(Started parts) {
    ExitStatus exit = awaitEnd(parts, "");
    return exit.success()
        ? null
        : new RunError(
            ErrorCode.E_PROCESS_EXIT,
            "the program ended with " + exit + parts.evaluator().showScreen() + confinement.hint(),
            Map.of());
  }

  private @Nullable RunError takeSteps(Started parts, Scenario plan) {
    RunError error = new StepRunner(this, parts, plan.steps()).takeAll(steps);
    if (error == null) {
      awaitEnd(
          parts,
          "every step passed, but none ended the program (use terminate or a key that quits), so ");
    }
    return error;
  }

  private static ExitStatus awaitEnd(Started parts, String ifItNeverComes) {
    try {
      parts.program().watchUntil(Long.MAX_VALUE, WaitKind.REQUIRED);
      return requireNonNull(parts.program().session().exit());
    } catch (ReplayException e) {
      RunError error = RunError.of(e);
      String message = ifItNeverComes + error.message() + parts.evaluator().showScreen();
      throw error.context().containsKey("max_runtime_ms")
          ? new RunError(error.code(), message, error.context()).toException()
          : e;
    }
  }

  Budgets budgets() {
    return spec.policy().budgets();
  }

  void tell(Consumer<RunListener> event) {
    listeners.forEach(event);
  }

  /** Gives the program time to get as far as its baseline, if it has one, had after this step. */
  void awaitBaseline(int step) {
    if (rerun != null) {
      rerun.pacer().awaitStep(requireNonNull(started).program(), step, budgets().maxWait());
    }
  }

  /** Takes an observation and tells the listeners. One that is over its budget fails the run. */
  Observation observe() {
    RunningProgram program = requireNonNull(started).program();
    Observation observation =
        started.observer().observe(runId, sessionId, context.ids().get(), program.millis());
    long limit = budgets().maxSnapshotBytes();
    if (context.format().snapshotBytes(observation) > limit) {
      String what = "a snapshot of the screen has";
      program.session().fail(BudgetErrors.overBudget("max_snapshot_bytes", limit, what, "bytes"));
    }
    tell(listener -> listener.observed(observation));
    return observation;
  }

  private void abandon(Throwable cause) {
    try {
      if (started != null) {
        started.program().stop();
      }
      if (fixtures != null) {
        fixtures.close();
      }
    } catch (RuntimeException e) {
      cause.addSuppressed(e);
    }
  }

  /** Stops the program and writes the artifacts. A run that had passed can still fail here. */
  RunResult finish(Status status, @Nullable RunError reason) {
    Observation last = null;
    ReplayException late = null;
    if (started != null) {
      late = save(started.program()::stop, reason);
      last = observe();
      late = late != null ? late : started.program().failure();
      ReplayException unsaved = snapshots == null ? null : save(snapshots::save, reason);
      late = late != null ? late : unsaved;
    }
    RunResult outcome =
        reason == null && late != null
            ? result(Status.ERRORED, last, RunError.of(late))
            : result(status, last, reason);
    ArtifactCollector artifacts =
        outcome.passed() && options.failureArtifacts().isPresent() ? null : collector;
    artifactFailure =
        artifacts == null
            ? null
            : save(() -> artifacts.file(outcome, context.host().workingFolder()), outcome.error());
    RunResult result =
        outcome.error() == null && artifactFailure != null
            ? result(Status.ERRORED, last, RunError.of(artifactFailure))
            : outcome;
    if (fixtures != null) {
      try {
        fixtures.close();
      } catch (ReplayException e) {
        context.warn("not-removed", e.detail());
      }
    }
    tell(listener -> listener.finished(result));
    return result;
  }

  /** Returns the failure of a save. It is also logged if an earlier error takes its place. */
  private @Nullable ReplayException save(Runnable save, @Nullable RunError earlier) {
    try {
      save.run();
      return null;
    } catch (ReplayException e) {
      if (earlier != null) {
        context.warn("not-saved", e.detail());
      }
      return e;
    }
  }

  private RunResult result(Status status, @Nullable Observation last, @Nullable RunError error) {
    RunningProgram program = started == null ? null : started.program();
    return new RunResult(
        runId,
        status,
        program == null ? 0 : program.millis(),
        spec,
        confinement.cwd(),
        scenario,
        steps,
        last,
        program == null ? null : program.finalExit(),
        program != null && program.killed(),
        error);
  }

  /** Throws the reason why the artifacts could not be written, if there is one. */
  void requireArtifactsWritten() {
    if (artifactFailure != null) {
      throw artifactFailure;
    }
  }
}
