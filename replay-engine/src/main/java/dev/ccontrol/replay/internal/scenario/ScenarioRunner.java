package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.baseline.BaselineOptions;
import dev.ccontrol.replay.baseline.BaselineResult;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.scenario.capture.ScenarioRecorder;
import dev.ccontrol.replay.internal.scenario.policy.BudgetedTransport;
import dev.ccontrol.replay.internal.scenario.policy.Confinement;
import dev.ccontrol.replay.internal.scope.Launcher;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.spi.Evidence.Kind;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs programs under policies, live or from tapes. Thread-safe. */
public final class ScenarioRunner {
  private final RunContext context;
  private final StepValidator validator;

  public ScenarioRunner(RunContext context) {
    this.context = context;
    this.validator =
        new StepValidator(
            warning -> context.warn("unknown-field", warning), context.trusted()::add);
  }

  public Scenario loadScenario(Path file) {
    context.trusted().add(file);
    return context.format().readScenario(file, validator);
  }

  public void saveScenario(Scenario scenario, Path file, boolean replace) {
    context.format().writeScenario(scenario, file, replace);
  }

  public Policy loadPolicy(Path file) {
    context.trusted().add(file);
    return context.format().readPolicy(file, validator);
  }

  /**
   * Returns why a run would be refused. With tapes the sandbox is not tried; it may not be used.
   */
  public List<RunError> explain(RunSpec spec) {
    return context.confinement(spec).explain(!context.usesTapes());
  }

  public RunResult runScenario(Scenario scenario, RunOptions options) {
    return new ProgramRun(context, Kind.SCENARIO, scenario.run(), scenario, options, null)
        .runToEnd();
  }

  public RunResult runExec(RunSpec spec, RunOptions options) {
    return new ProgramRun(context, Kind.EXEC, spec, null, options, null).runToEnd();
  }

  public Driver drive(RunSpec spec, RunOptions options) {
    return new ProgramRun(context, Kind.DRIVER, spec, null, options, null).drive();
  }

  public BaselineResult checkBaseline(Path folder, BaselineOptions options) {
    return new BaselineCheck(context, folder, options).run();
  }

  /** See {@code Replay.recordScenario}. */
  public ExitStatus recordScenario(RunSpec run, Path file, boolean replace) {
    if (context.launcher().console().terminal().isEmpty()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "recording a scenario needs a terminal on stdin and stdout");
    }
    context.format().requireWritable(file, replace);
    var recorder =
        new ScenarioRecorder(run, context.confinement(run), context.launcher(), context.log());
    String name = String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.\\w+$", "");
    var saved = new AtomicBoolean();
    try {
      return recorder.converse(
          () -> {
            saveScenario(recorder.scenario(name), file, replace);
            saved.set(true);
          });
    } finally {
      if (saved.get()) { // Said only now, when the terminal has left raw mode.
        String secrets = String.join(" and ", recorder.secretVariables());
        context.log().log(
            System.Logger.Level.INFO,
            "scenario",
            null,
            "wrote the scenario "
                + file
                + (secrets.isEmpty()
                    ? ""
                    : "; a live run takes the secrets that it leaves out from " + secrets));
      }
    }
  }

  /** The policy's variables are not put on the tape, which therefore plays without the policy. */
  public ExitStatus runOnConsole(Launch asked, Policy policy) {
    Confinement confinement =
        context.confinement(Confinement.runOf(asked, policy, context.host().workingFolder()));
    confinement.require(null, 0);
    Launch allowed = confinement.launch();
    Launch launch =
        new Launch(
            allowed.program(),
            allowed.args(),
            asked.env(),
            allowed.environment(Map.of()),
            allowed.cwd(),
            asked.terminal(),
            asked.mergeStderr());
    Launcher launcher = context.launcher();
    TransportFactory live = confinement.factory(launcher::live, Optional.empty());
    return launcher.run(
        launch,
        (same, listener) -> BudgetedTransport.open(live, same, listener, policy.budgets()),
        launcher.console());
  }
}
