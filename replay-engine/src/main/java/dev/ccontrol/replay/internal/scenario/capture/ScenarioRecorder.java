package dev.ccontrol.replay.internal.scenario.capture;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.playback.Handover;
import dev.ccontrol.replay.internal.record.LiveRun;
import dev.ccontrol.replay.internal.redact.ArtifactMasker;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.scenario.policy.Confinement;
import dev.ccontrol.replay.internal.scope.Launcher;
import dev.ccontrol.replay.internal.session.console.ConsoleBridge;
import dev.ccontrol.replay.internal.transport.ForwardingTransport;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lets a person use a program as a scenario would start it, and makes the scenario that does the
 * same. One recorder serves one session.
 */
public final class ScenarioRecorder {
  /** The most time that a step takes beyond what the person needed. */
  private static final Duration STEP_OVERHEAD = Duration.ofMillis(250);

  private final RunSpec run;
  private final Path folder;
  private final Launcher launcher;
  private final Log log;
  private final Call call;
  private final TransportFactory confined;
  private final SessionLog session;
  private volatile @Nullable LiveRun recording;
  private List<String> secretVariables = List.of();

  /** Throws if the policy refuses the run. Its budgets do not limit the person. */
  public ScenarioRecorder(RunSpec run, Confinement confinement, Launcher launcher, Log log) {
    confinement.require(null, 0);
    this.run = run;
    this.folder = confinement.cwd();
    this.launcher = launcher;
    this.log = log;
    this.call = launcher.newCall(confinement.launch());
    this.confined = confinement.factory(launcher::live, Optional.empty());
    this.session = new SessionLog(run.size(), call.time().nanos());
  }

  /**
   * Connects the program to the console until it ends.
   *
   * @param save is run if the program started, even if its tape cannot be saved. The console then
   *     still catches signals, so that a terminal which goes away cannot end this process first.
   */
  public ExitStatus converse(Runnable save) {
    return new ConsoleBridge(call.launch(), Optional.empty(), true, false, log, call.time())
        .run(
            launcher.console(),
            (launch, listener) -> closingWith(save, session.open(this::open, listener)),
            false);
  }

  private static Transport closingWith(Runnable last, Transport program) {
    return new ForwardingTransport() {
      @Override
      public Transport inner() {
        return program;
      }

      @Override
      public void close() {
        try {
          program.close();
        } finally {
          last.run();
        }
      }
    };
  }

  /** Keeps a tape of its own, unmasked, from which the secrets are learned. */
  private Transport open(TransportListener listener) {
    var started = new LiveRun(call, Handover.FRESH, listener, call.time());
    started.start((launch, watcher) -> launcher.open(call, watcher, confined));
    recording = started;
    return started.transport();
  }

  /** Returns the scenario of the finished session. */
  public Scenario scenario(String name) {
    List<Moment> moments = session.finish();
    RunSpec written = run;
    UnaryOperator<Screen> mask = UnaryOperator.identity();
    Secrets secrets = call.secrets();
    if (secrets != null) {
      var masker = new ArtifactMasker(secrets, requireNonNull(recording).tape());
      var typed = new TypedSecrets(masker);
      written = typed.hideIn(run);
      moments = typed.hideIn(moments);
      secretVariables = typed.variables();
      mask = masker::screen;
    }
    List<Step> steps = new StepWriter(moments, mask, folder).steps(session.exit());
    Budgets budgets = widened(run.policy().budgets(), steps);
    return new Scenario(
        name,
        null,
        written.withPolicy(written.policy().toBuilder().budgets(budgets).build()),
        steps);
  }

  /** Returns the variables in which a live run of the scenario needs the secrets. */
  public List<String> secretVariables() {
    return secretVariables;
  }

  /** Raises the budgets that these steps could exceed, on a slower machine too. */
  private Budgets widened(Budgets budgets, List<Step> steps) {
    Duration longestWait = budgets.maxWait();
    Duration runtime = Action.WAIT_TIMEOUT.multipliedBy(2);
    for (Step step : steps) {
      longestWait = longer(longestWait, step.timeout());
      Duration slow =
          step.action() instanceof Action.Pause pause
              ? pause.duration()
              : step.timeout().minus(Action.WAIT_TIMEOUT);
      runtime = runtime.plus(longer(slow, STEP_OVERHEAD));
    }
    return budgets
        .withMaxWait(longestWait)
        .withMaxRuntime(longer(budgets.maxRuntime(), runtime))
        .withMaxSteps(Math.max(budgets.maxSteps(), steps.size()))
        .withMaxOutputBytes(Math.max(budgets.maxOutputBytes(), 2 * session.outputBytes()));
  }

  private static Duration longer(Duration one, Duration other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
