package dev.ccontrol.replay;

import dev.ccontrol.replay.baseline.BaselineOptions;
import dev.ccontrol.replay.baseline.BaselineResult;
import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.runtime.OptionalModules;
import dev.ccontrol.replay.internal.runtime.ReplayRuntime;
import dev.ccontrol.replay.internal.runtime.settings.Version;
import dev.ccontrol.replay.internal.scenario.ScenarioRunner;
import dev.ccontrol.replay.internal.scenario.capture.TypedSecrets;
import dev.ccontrol.replay.internal.scope.Launcher;
import dev.ccontrol.replay.internal.scope.Scope;
import dev.ccontrol.replay.internal.scope.ScopeTapes;
import dev.ccontrol.replay.internal.scope.SessionSecrets;
import dev.ccontrol.replay.internal.scope.SuiteScopes;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.plugin.PluginInfo;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.screen.SnapshotSummary;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.spi.ScopeOwner;
import dev.ccontrol.replay.store.Summary;
import dev.ccontrol.replay.stub.CallCount;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.stub.Stub;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tools.TapeTools;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Starts programs, live or from tapes. Thread-safe; close it to end its sessions, save a scope's
 * tapes and log the summary.
 *
 * <pre>{@code
 * try (var replay = Replay.builder().tapes(Path.of("tapes")).build();
 *     var sqlite = replay.spawn("sqlite3")) { // live the first time, from the tape ever after
 *   sqlite.expect("sqlite> ");
 *   sqlite.sendLine("select 1 + 1;");
 *   assertEquals("2\n", sqlite.expect("sqlite> ").text());
 * }
 * }</pre>
 */
public final class Replay implements AutoCloseable {
  private final ReplayRuntime runtime;
  private final Scope scope;
  private final Launcher launcher;
  private final Runnable afterClose;
  private final AtomicBoolean closed = new AtomicBoolean();
  private @Nullable Suite suite;

  Replay(ReplayRuntime runtime, Scope scope, Runnable afterClose) {
    this.runtime = runtime;
    this.scope = scope;
    this.launcher = runtime.launchers().apply(scope);
    this.afterClose = afterClose;
  }

  /** Starts configuring one. */
  public static ReplayBuilder builder() {
    return new ReplayBuilder();
  }

  /** Returns ccontrol's version, such as {@code 0.1.0}. */
  public static String version() {
    return Version.NUMBER;
  }

  /**
   * Opens a scope, such as one test: a {@code Replay} whose calls are replayed in their recorded
   * order, share their secrets, and are saved together when it is closed. It shares this one's
   * settings, plugins, store and loaded tapes, so it is cheap, and any number may be open at once.
   * Closing this one closes those that still are.
   *
   * @param name also the folder of its tapes, so it may hold {@code /}
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if the name is empty, or this has no tapes
   */
  public Replay openScope(String name) {
    runtime.requireTapes();
    Scope inner = runtime.scopes().apply(ReplayBuilder.checkedScopeName(name));
    return new Replay(runtime, inner, scope.adopt(inner));
  }

  /** Like {@link #openScope(String)}, for a test framework whose advice ends each miss. */
  public Replay openScope(String name, ScopeOwner owner) {
    return openScope(name).ownedBy(owner);
  }

  /** Has this scope mask the secrets that another has met so far, such as one that set it up. */
  public void inheritSecrets(Replay setUp) {
    scope.inheritSecrets(setUp.scope);
  }

  /** Has each miss of this scope end in a test framework's advice, and returns this. */
  public Replay ownedBy(ScopeOwner owner) {
    scope.tapes().ifPresent(tapes -> tapes.ownedBy(owner));
    return this;
  }

  /**
   * Returns the tests of which this is the run. The first call makes it the run of a suite.
   *
   * @param leftOut tells whether a stored scope is that of a test which may still exist and did not
   *     run, so that its tapes must not count as unused
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if this has no tapes
   */
  public synchronized Suite suite(Predicate<String> leftOut) {
    if (suite == null) {
      runtime.requireTapes();
      var scopes = new SuiteScopes(scope, leftOut);
      scope.tapes().orElseThrow().leadSuite(scopes);
      suite = new Suite(runtime, this, scope, scopes);
    }
    return suite;
  }

  /**
   * Begins to read the store in the background, which shortens the first call. It changes no
   * answer.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if this has no tapes
   */
  public void preload() {
    runtime.requireTapes().cache().preload();
  }

  /** Returns a launch's arguments as a tape would hold them: masked, and with portable folders. */
  public List<String> storedArgs(Launch launch) {
    return TapeFinisher.storedArgs(scope.outsideCall(launch));
  }

  /** Starts a program on a PTY of 24 by 80, in this process's folder and environment. */
  public Session spawn(String program, String... args) {
    return spawn(Launch.of(program, args));
  }

  /**
   * Starts a program. A new recording is saved when the session is closed.
   *
   * @throws TapeMissException if no tape has this launch and the real program may not start
   * @throws LaunchException if the real program is needed and cannot be started
   */
  public Session spawn(Launch launch) {
    return launcher.spawn(launch);
  }

  /**
   * Starts a program like {@link #spawn(Launch)}, but hands over the bare byte streams. A new
   * recording is saved when the transport is closed.
   */
  public Transport open(Launch launch, TransportListener listener) {
    return launcher.open(launcher.newCall(launch), listener, launcher.live());
  }

  /**
   * Does what {@code builder.start()} does, recorded or replayed. The recording is saved when the
   * process ends, or cut when this is closed. A miss in mid-conversation comes as an {@code
   * IOException} from the streams, and as a {@link TapeMissException} from {@code waitFor}. A
   * replayed process has no children, and an id that no real process has.
   *
   * <p>The variables that differ from this process's are stored and matched, apart from {@code
   * PATH}, {@code PWD}, {@code OLDPWD}, {@code SHLVL}, {@code _} and ccontrol's own. The program is
   * looked up on the builder's {@code PATH}. {@code destroy} is a recorded signal to the process
   * group, so one that is not on the tape is a miss, and a program that was killed while recording
   * waits to be killed again. A read that has no answer yet blocks, since another thread may still
   * write.
   *
   * @throws IOException if the real program is needed and cannot be started, or a redirect fails
   * @throws TapeMissException if no tape has this launch and the real program may not start
   */
  public Process start(ProcessBuilder builder) throws IOException {
    return launcher.start(builder, null);
  }

  /**
   * Like {@link #start(ProcessBuilder)}, with a stream for its stdin, such as the output of the
   * process before it in a pipeline. The stream is closed when the process ends.
   */
  public Process start(ProcessBuilder builder, InputStream input) throws IOException {
    return launcher.start(builder, input);
  }

  /**
   * Records or replays the starts of these programs by {@code ProcessBuilder} and {@code
   * Runtime.exec}, until the result or this {@code Replay} is closed. Other programs run for real,
   * and get shims for these. It covers this thread, the threads that it starts from now on, and
   * shared threads for as long as no other interception is open.
   *
   * @param programs file names, such as {@code git}, which also stand for every path that ends so
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if a name is empty or a path, or {@code
   *     replay-agent} is missing; {@code E_IO} if this JVM cannot be instrumented
   */
  public Interception intercept(String... programs) {
    Interception interception =
        OptionalModules.service(Interception.Provider.class, "Replay.intercept", "replay-agent")
            .intercept(this, List.of(programs));
    Runnable forget = launcher.closeWithScope(interception::close);
    return () -> {
      forget.run();
      interception.close();
    };
  }

  /**
   * Runs a program connected to the console, as if the shell had started it, and returns how it
   * ended. At a terminal every key and change of size reaches it, and the terminal is restored
   * afterwards. If the reader of the output goes away, the result is death by SIGPIPE.
   */
  public ExitStatus run(Launch launch) {
    return run(launch, launcher.console());
  }

  /**
   * Runs a program like {@link #run(Launch)}, connected to another console. Several may run at
   * once, each on its own.
   */
  public ExitStatus run(Launch launch, Console console) {
    return launcher.run(launch, console);
  }

  /**
   * Runs a program like {@link #run(Launch)}, under a policy: in its sandbox, with its environment
   * and within its budgets of time and output. A bare name means the allowed program of that name.
   *
   * @throws ReplayException {@code E_POLICY_DENIED}, {@code E_SANDBOX_UNAVAILABLE}, or {@code
   *     E_TIMEOUT} when a budget runs out
   */
  public ExitStatus run(Launch launch, Policy policy) {
    return scenarios().runOnConsole(launch, policy);
  }

  /**
   * Answers this scope's matching calls, however they are started, in place of the tapes and the
   * real program. The newest stub that matches and is not used up answers. Nothing of it is saved,
   * and scopes opened from this one do not see it.
   *
   * @return the stub, to be told its answer; it begins as one that exits with 0
   */
  public Stub stub(CommandPattern pattern) {
    return stub(pattern, stub -> {});
  }

  /**
   * Like {@link #stub(CommandPattern)}, for use while calls are being made: none sees the stub
   * before {@code setUp} has returned.
   */
  public Stub stub(CommandPattern pattern, Consumer<Stub> setUp) {
    return scope.stub(pattern, setUp);
  }

  /** Returns whether this scope has a stub, used up or not, for the program with this file name. */
  public boolean hasStub(String program) {
    return scope.hasStub(program);
  }

  /**
   * Returns this scope's calls in the order in which they began; still answers after {@link
   * #close}.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if this has no scope name, and has made more
   *     than 1,000 calls
   */
  public List<LoggedCall> calls() {
    return scope.loggedCalls();
  }

  /** Returns those of {@link #calls()} that match. */
  public List<LoggedCall> calls(CommandPattern pattern) {
    return calls().stream().filter(call -> pattern.matches(call.program(), call.args())).toList();
  }

  /** Checks that at least one call matches, as {@link #verify(CallCount, CommandPattern)} does. */
  public void verify(CommandPattern pattern) {
    verify(CallCount.atLeast(1), pattern);
  }

  /**
   * Checks that exactly so many calls match, as {@link #verify(CallCount, CommandPattern)} does.
   */
  public void verify(int count, CommandPattern pattern) {
    verify(CallCount.exactly(count), pattern);
  }

  /**
   * Checks how many of this scope's calls match.
   *
   * @throws AssertionError that shows the matching and the nearest calls, masked
   */
  public void verify(CallCount count, CommandPattern pattern) {
    scope.verifier().verify(count, pattern);
  }

  /**
   * Checks that calls that match these patterns began in this order. Others may lie between them.
   *
   * @throws AssertionError that names the first pattern without a call in its place
   */
  public void verifyInOrder(CommandPattern... patterns) {
    scope.verifier().verifyInOrder(List.of(patterns));
  }

  /**
   * Reads a scenario from a JSON or YAML file. Fields that mean nothing are logged.
   *
   * @throws ReplayException with the file, line, field and cause
   */
  public Scenario loadScenario(Path file) {
    return scenarios().loadScenario(file);
  }

  /**
   * Writes a scenario as it is, with no masking: as YAML if the file is named so, else as JSON.
   * Fields that have their default are left out.
   *
   * @param replace whether the file may exist already; if not, that is {@code E_IO}
   */
  public void saveScenario(Scenario scenario, Path file, boolean replace) {
    scenarios().saveScenario(scenario, file, replace);
  }

  /**
   * Returns a run that can be saved in a scenario: each secret in its arguments and variables has
   * become a reference such as <code>{{env:CCONTROL_SECRET_1}}</code>.
   */
  public RunSpec withoutSecrets(RunSpec run) {
    Launch launch = Launch.of(run.command(), run.args()).withEnv(run.policy().env().set());
    return new SessionSecrets(scope.outsideCall(launch))
        .masker()
        .map(masker -> new TypedSecrets(masker).hideIn(run))
        .orElse(run);
  }

  /**
   * Hands a program to the person at the console until it ends, and writes what they did as a
   * scenario, with waits in place of their pauses and variables in place of their secrets. The
   * program runs under the policy, whose budgets are raised in the file as far as the steps need.
   *
   * @param replace whether the file may exist already; if not, that is {@code E_IO} at once
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if the console is not a terminal
   */
  public ExitStatus recordScenario(RunSpec run, Path file, boolean replace) {
    return scenarios().recordScenario(run, file, replace);
  }

  /** Reads a policy, as {@link #loadScenario} reads a scenario. */
  public Policy loadPolicy(Path file) {
    return scenarios().loadPolicy(file);
  }

  /** Returns why a run would be refused, at most once for each rule; empty if it is allowed. */
  public List<RunError> explainPolicy(RunSpec run) {
    return scenarios().explain(run);
  }

  /** Runs a scenario, with no listeners. */
  public RunResult runScenario(Scenario scenario) {
    return runScenario(scenario, RunOptions.DEFAULT);
  }

  /**
   * Runs a scenario, live or from the tapes. Every failure, a denial too, is in the result; {@link
   * RunResult#orThrow} turns it into an exception.
   */
  public RunResult runScenario(Scenario scenario, RunOptions options) {
    return scenarios().runScenario(scenario, options);
  }

  /** Runs a program to its end, with no listeners. */
  public RunResult runExec(RunSpec run) {
    return runExec(run, RunOptions.DEFAULT);
  }

  /**
   * Runs a program to its end with no input. It passes by exiting with 0; failures are in the
   * result.
   */
  public RunResult runExec(RunSpec run, RunOptions options) {
    return scenarios().runExec(run, options);
  }

  /**
   * Starts a program to be driven one action at a time.
   *
   * @throws ReplayException if the policy refuses it, or it cannot start
   */
  public Driver drive(RunSpec run, RunOptions options) {
    return scenarios().drive(run, options);
  }

  /** Checks a baseline as its own scenario and policy say. */
  public BaselineResult checkBaseline(Path folder) {
    return checkBaseline(folder, BaselineOptions.DEFAULT);
  }

  /**
   * Does again what an artifacts folder shows, and compares screens, output and outcome. The new
   * run's artifacts go into a subfolder. Ids, times and how the output was cut into reads are never
   * compared.
   *
   * @throws ReplayException if the folder is damaged or has changed, or the program cannot be
   *     started
   */
  public BaselineResult checkBaseline(Path folder, BaselineOptions options) {
    return scenarios().checkBaseline(folder, options);
  }

  private ScenarioRunner scenarios() {
    return runtime.scenarios().apply(launcher);
  }

  /**
   * Returns a launch that gives a program what the console is: a PTY of its size if stdin and
   * stdout are terminals, else pipes.
   */
  public Launch consoleLaunch(String program, List<String> args) {
    Launch launch = Launch.of(program, args);
    return launcher.console().terminal().map(launch::withTerminal).orElseGet(launch::withPipes);
  }

  /**
   * Returns a recorder of conversations over another transport, with this replay's decorators and
   * secrets. It does not use the store: each finished tape goes to {@code sink}.
   */
  public Recorder recorder(TransportFactory transport, Consumer<Tape> sink) {
    return new Recorder(launcher, transport, sink);
  }

  /** Returns a player of just these tapes, with this replay's matchers, decorators and faults. */
  public Player player(List<Tape> tapes) {
    return new Player(launcher, tapes);
  }

  /** Returns the console that {@link #run(Launch)} connects programs to. */
  public Console console() {
    return launcher.console();
  }

  /** Returns the tools that list, check, tidy, copy and convert this replay's tapes. */
  public TapeTools tapes() {
    return runtime.tools().apply(runtime.requireTapes());
  }

  /**
   * Makes later launches see the store as it is now. Running sessions keep the tapes they began
   * with.
   */
  public void reload() {
    runtime.reload();
  }

  /**
   * Returns the tapes written, used and unused so far; still answers after {@link #close}. Unused
   * ones are those of the scope if there is one, of the launched programs under a command's {@link
   * Preset}, and else of the whole store.
   */
  public Summary summary() {
    return scope
        .tapes()
        .map(ScopeTapes::summary)
        .orElseGet(() -> new Summary(List.of(), List.of(), List.of(), Map.of()));
  }

  /** Returns whether calls are recorded or replayed, rather than only run. */
  public boolean usesTapes() {
    return runtime.repository() != null;
  }

  /**
   * Returns a text with {@code ***} for the declared secrets, and for those that the rules find.
   */
  public String mask(String text) {
    return scope.outsideCall(Launch.of("ccontrol")).mask(text);
  }

  /**
   * Returns the snapshots that this scope has written, and those in its folder that it has not used
   * so far; still answers after {@link #close}.
   */
  public SnapshotSummary snapshots() {
    return launcher.snapshotFiles().summary();
  }

  /**
   * Returns why calls had no answer, such as misses, damaged tapes and failed catch-ups, in order,
   * so that a run can fail even if the code under test swallowed them.
   */
  public List<ReplayException> failures() {
    return scope.tapes().map(ScopeTapes::failures).orElse(List.of());
  }

  /** Returns the plugins that were found, by kind and in the order in which they run. */
  public List<PluginInfo> plugins() {
    return runtime.plugins().describe();
  }

  /**
   * Declares that the scope's run has failed. Its recordings are then saved only if the scope has
   * no tapes yet.
   */
  public void markFailed() {
    scope.tapes().ifPresent(ScopeTapes::markFailed);
  }

  /**
   * Declares that a call had no answer for this reason, which {@link #failures} then lists once.
   * The scope is not saved, since it would lack that call.
   */
  public void markUnanswered(ReplayException reason) {
    scope.tapes().ifPresent(tapes -> tapes.failed(reason));
  }

  /**
   * Puts back the scope's tapes as they were before {@link #close} saved it. This is for test
   * frameworks, which may learn of a failure only then.
   */
  public void undoSave() {
    scope.tapes().ifPresent(ScopeTapes::undoSave);
  }

  /** Declares that the run is incomplete: from now on nothing is saved. */
  public void discard() {
    scope.tapes().ifPresent(ScopeTapes::discard);
  }

  /**
   * Closes the sessions that are still open, saves a scope's tapes, logs the summary and, unless it
   * came from {@link #openScope}, closes the store. Closing again does nothing.
   */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      try {
        scope.close();
      } finally {
        afterClose.run();
      }
    }
  }
}
