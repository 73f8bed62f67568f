package dev.ccontrol.replay.internal.scope;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.files.CallFiles;
import dev.ccontrol.replay.internal.files.FileTracker;
import dev.ccontrol.replay.internal.files.StubFiles;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.CallFactory;
import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.runtime.settings.Modes;
import dev.ccontrol.replay.internal.stub.CallLog;
import dev.ccontrol.replay.internal.stub.CallVerifier;
import dev.ccontrol.replay.internal.stub.StubAnswer;
import dev.ccontrol.replay.internal.stub.StubTransport;
import dev.ccontrol.replay.internal.stub.Stubs;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.stub.Stub;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one run or test, on a runtime that others may share: their secrets, their open
 * sessions and their tapes. A scope without a name keeps no order and shares no secrets.
 * Thread-safe.
 */
public final class Scope {
  private final @Nullable String name;
  private final CallFactory calls;
  private volatile Modes modes;
  private final FileTracker files;
  private final @Nullable ScopeTapes tapes;
  private final @Nullable Secrets sharedSecrets;
  private final TemporaryNames temporaryNames = new TemporaryNames();
  private final Stubs stubs = new Stubs();
  private final CallLog log = new CallLog();

  /**
   * What closes each session, process and inner scope that is open; null once this one is closed.
   */
  private @Nullable Set<Runnable> closers = new LinkedHashSet<>();

  /**
   * What stubs were given. It is kept apart until the scope is saved, so that no replay depends on
   * it.
   */
  private @Nullable Secrets stubSecrets;

  private volatile Consumer<Secrets> learnFromSuite = secrets -> {};
  private volatile boolean madeCalls;
  private volatile boolean hasInnerScopes;

  /** Without {@code tapes}, programs run live and nothing is stored. */
  public Scope(
      @Nullable String name,
      CallFactory calls,
      Modes modes,
      FileTracker files,
      @Nullable ScopeTapes tapes) {
    this.files = files;
    this.name = name;
    this.calls = calls;
    this.modes = modes;
    this.tapes = tapes;
    this.sharedSecrets = name == null ? null : calls.newSecrets();
  }

  CallFiles filesOf(Call call) {
    return files.of(call);
  }

  public @Nullable String name() {
    return name;
  }

  Modes modes() {
    return modes;
  }

  /** Has the calls that follow recorded in place of the scope's tapes, whatever the record mode. */
  void overwrite() {
    modes = modes.overwriting();
  }

  Optional<Secrets> secrets() {
    return Optional.ofNullable(sharedSecrets);
  }

  /** Returns all that the scope's calls have revealed, including those that stubs answered. */
  List<Secrets> revealedSecrets() {
    if (sharedSecrets == null) {
      return List.of();
    }
    log.learnSecrets(this::stubSecrets);
    synchronized (this) {
      return stubSecrets == null ? List.of(sharedSecrets) : List.of(sharedSecrets, stubSecrets);
    }
  }

  private synchronized Secrets stubSecrets() {
    if (stubSecrets == null) {
      stubSecrets = requireNonNull(calls.newSecrets());
    }
    return stubSecrets;
  }

  /**
   * A secret that a stub was given may be in a recording too, in a place where no rule finds it.
   */
  private void maskStubSecretsInRecordings() {
    if (sharedSecrets != null
        && tapes().flatMap(ScopeTapes::saver).filter(ScopeSaver::hasRecordings).isPresent()) {
      revealedSecrets().stream().skip(1).forEach(sharedSecrets::inherit);
    }
  }

  /** Has the call log masked with what {@code learnFromSuite} adds to this scope's secrets. */
  void maskLogWith(Consumer<Secrets> learnFromSuite) {
    this.learnFromSuite = learnFromSuite;
  }

  /** Learns the secrets of a scope whose results this one builds on. */
  public void inheritSecrets(Scope setUp) {
    secrets().ifPresent(own -> setUp.secrets().ifPresent(own::inherit));
  }

  /** Returns a call that is not one of this scope's and shares nothing with them. */
  public Call outsideCall(Launch launch) {
    return calls.create(launch);
  }

  public Optional<ScopeTapes> tapes() {
    return Optional.ofNullable(tapes);
  }

  public Stub stub(CommandPattern pattern, Consumer<Stub> setUp) {
    requireOpen();
    return stubs.add(pattern, setUp);
  }

  public boolean hasStub(String program) {
    return stubs.has(program);
  }

  public List<LoggedCall> loggedCalls() {
    return log.calls(learnFromSuite);
  }

  public CallVerifier verifier() {
    return log.verifier(
        learnFromSuite,
        launch ->
            sharedSecrets == null
                ? calls.create(launch)
                : calls.create(launch, name, sharedSecrets.copy()));
  }

  public Call newCall(Launch launch) {
    requireOpen();
    madeCalls = true;
    return name == null
        ? calls.create(launch)
        : calls.create(launch, name, sharedSecrets, temporaryNames);
  }

  /**
   * Starts and logs a call: from a stub, else from the tapes if it can.
   *
   * @param live starts the real program, if and when it has to run
   * @param person whether the caller is someone at a real terminal
   */
  Transport open(Call call, TransportListener listener, TransportFactory live, boolean person) {
    StubAnswer stubbed = stubs.answer(call.launch()).orElse(null);
    return log.open(
        call,
        stubbed != null,
        listener,
        logging ->
            stubbed != null
                ? openStub(call, stubbed, logging)
                : openProgram(call, logging, live, person));
  }

  private Transport openStub(Call call, StubAnswer answer, TransportListener listener) {
    tapes().ifPresent(own -> own.stubbed(call));
    return StubTransport.open(call.launch(), answer, () -> writeFiles(call, answer), listener);
  }

  /** A test that expects its stub to fail would not notice this failure, so the run fails too. */
  private void writeFiles(Call call, StubAnswer answer) {
    try {
      StubFiles.write(call, files, answer.files());
    } catch (ReplayException e) {
      tapes().ifPresent(own -> own.failed(e));
      throw e;
    }
  }

  private Transport openProgram(
      Call call, TransportListener listener, TransportFactory live, boolean person) {
    return tapes == null
        ? live.open(call.launch(), listener)
        : RecordReplayTransport.open(
            call, modes, tapes, filesOf(call), new MadeUpValueGuard(call, live), listener, person);
  }

  private synchronized Set<Runnable> requireOpen() {
    if (closers == null) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "this Replay has been closed; build another one");
    }
    return closers;
  }

  /** Has something closed with this scope. Returns what takes it off the list again. */
  synchronized Runnable closeWithScope(Runnable closer) {
    if (closers != null) {
      closers.add(closer);
    }
    return () -> forget(closer);
  }

  /**
   * As {@link #closeWithScope}, for a scope that shares this one's runtime and reports for itself.
   */
  public Runnable adopt(Scope inner) {
    requireOpen();
    hasInnerScopes = true;
    return closeWithScope(inner::close);
  }

  private synchronized void forget(Runnable closer) {
    if (closers != null) {
      closers.remove(closer);
    }
  }

  /** Closes what is open and saves the tapes, whatever fails, and then throws the first failure. */
  public void close() {
    var steps = new ArrayList<Runnable>();
    synchronized (this) {
      if (closers == null) {
        return;
      }
      steps.addAll(closers);
      closers = null;
    }
    steps.add(this::maskStubSecretsInRecordings);
    tapes().ifPresent(own -> steps.add(() -> own.close(madeCalls || !hasInnerScopes)));
    Steps.runAll(steps);
  }
}
