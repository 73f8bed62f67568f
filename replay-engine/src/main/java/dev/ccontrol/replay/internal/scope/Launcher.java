package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.playback.Handover;
import dev.ccontrol.replay.internal.record.LiveRun;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.runtime.settings.Modes;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.internal.session.console.ConsoleBridge;
import dev.ccontrol.replay.internal.session.process.TapeProcess;
import dev.ccontrol.replay.internal.snapshot.SessionSnapshots;
import dev.ccontrol.replay.internal.snapshot.SnapshotFiles;
import dev.ccontrol.replay.internal.transport.ClosingTransport;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.session.SessionOptions;
import dev.ccontrol.replay.spi.CallerProcess;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.spi.Redirections;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts a scope's calls in each form that callers use: session, streams, process or console.
 * Thread-safe.
 */
public final class Launcher {
  private final Scope scope;
  private final Settings settings;
  private final Supplier<TransportFactory> live;
  private final Supplier<Console> console;
  private final Host host;
  private final Disk disk;
  private final Supplier<Redirections> redirections;
  private final Log log;
  private final TimeSource time;
  private @Nullable SnapshotFiles snapshotFiles;

  public Launcher(
      Scope scope,
      Settings settings,
      Supplier<TransportFactory> live,
      Supplier<Console> console,
      Host host,
      Disk disk,
      Supplier<Redirections> redirections,
      Log log,
      TimeSource time) {
    this.scope = scope;
    this.settings = settings;
    this.live = live;
    this.console = console;
    this.host = host;
    this.disk = disk;
    this.redirections = redirections;
    this.log = log;
    this.time = time;
  }

  public Call newCall(Launch launch) {
    return scope.newCall(launch);
  }

  /** Returns what starts real programs. It is looked up only when one has to run. */
  public TransportFactory live() {
    return (launch, listener) -> live.get().open(launch, listener);
  }

  public Console console() {
    return console.get();
  }

  public Session spawn(Launch launch) {
    Call call = newCall(launch);
    var secrets = new SessionSecrets(call);
    SessionOptions options =
        SessionOptions.defaults()
            .withTimeout(settings.timeout())
            .withPrompts(settings.prompts())
            .withConsole(console())
            .withMask(secrets::mask)
            .withStrictUtf8(settings.strictUtf8())
            .withNanoTime(time.nanos());
    return Session.open(
        launch,
        new SessionSnapshots.Source() {
          @Override
          public Transport open(Launch same, TransportListener listener) {
            return secrets.open(watching -> Launcher.this.open(call, watching, live()), listener);
          }

          @Override
          public SessionSnapshots snapshots() {
            var snapshots = SessionSnapshots.ofSession(snapshotFiles(), call, secrets::masker);
            // By then more secrets may be known, which saving looks for.
            var unused = closeWithScope(snapshots::save);
            return snapshots;
          }
        },
        options);
  }

  public synchronized SnapshotFiles snapshotFiles() {
    if (snapshotFiles == null) {
      snapshotFiles = new SnapshotFiles(scope.name(), settings, host, disk);
    }
    return snapshotFiles;
  }

  /** Opens the bare streams. {@code real} is used only if and when the real program has to run. */
  public Transport open(Call call, TransportListener listener, TransportFactory real) {
    Transport transport = scope.open(call, listener, real, false);
    return new ClosingTransport(transport, scope.closeWithScope(transport::close));
  }

  /** Has something closed with the scope. Returns what takes it off the list again. */
  public Runnable closeWithScope(Runnable closer) {
    return scope.closeWithScope(closer);
  }

  public Process start(ProcessBuilder builder, @Nullable InputStream input) throws IOException {
    return TapeProcess.start(
        builder,
        input,
        host,
        redirections.get(),
        time,
        (launch, listener) -> scope.open(newCall(launch), listener, live(), false),
        scope::closeWithScope);
  }

  /** Runs a program to its end, connected to a console and with all that its caller passes on. */
  public ExitStatus run(Launch launch, Console on) {
    Optional<Inheritance> inheritance =
        on instanceof Inheritance.Source source ? source.inheritance() : Optional.empty();
    if (inheritance.isEmpty()) {
      return run(launch, live(), on);
    }
    try (Inheritance caller = inheritance.get()) {
      return run(
          launch,
          (same, listener) -> caller.passedOnBy(live.get()).open(same, listener),
          on,
          inheritance);
    }
  }

  /** Runs a program to its end, connected to a console's streams alone. */
  public ExitStatus run(Launch launch, TransportFactory real, Console on) {
    return run(launch, real, on, Optional.empty());
  }

  private ExitStatus run(
      Launch launch, TransportFactory real, Console on, Optional<Inheritance> inheritance) {
    Call asked = newCall(launch);
    Optional<Launch> otherKind =
        scope.tapes().flatMap(tapes -> KindFallback.launchFor(asked, tapes, on));
    Call call = otherKind.isPresent() ? newCall(otherKind.get()) : asked;
    Launch served = call.launch();
    inheritance.ifPresent(call::inherits);
    if (on instanceof CallerProcess process) {
      call.madeBy(process);
    }
    boolean person = served.onTerminal() && on.terminal().isPresent();
    // Peeking into our own stdin loads native code, which would slow the start of a replay.
    boolean peekInReplay = on != console();
    try {
      return new ConsoleBridge(served, inheritance, person, launch.mergeStderr(), log, time)
          .run(on, (same, listener) -> scope.open(call, listener, real, person), peekInReplay);
    } finally {
      call.forgetCaller();
    }
  }

  /** Records over any transport, for a sink rather than the store. */
  public Transport record(
      Launch launch, TransportListener listener, TransportFactory over, Consumer<Tape> sink) {
    Call call = newCall(launch);
    var run = new LiveRun(call, Handover.FRESH, listener, scope.filesOf(call).watch());
    try {
      run.start(over);
    } catch (RuntimeException e) {
      run.abort();
      throw e;
    }
    return new ClosingTransport(
        run.transport(),
        () -> {
          if (!run.transport().broken()) {
            sink.accept(
                TapeFinisher.prepareForStorage(
                    call, TapeFinisher.decorateAndLearnSecrets(call, run.tape())));
          }
        });
  }

  /** Replays given tapes rather than the store's. */
  public Transport play(Launch launch, TransportListener listener, FixedTapes tapes) {
    Call call = newCall(launch);
    return RecordReplayTransport.open(
        call, Modes.replayOnly(), tapes, scope.filesOf(call), live(), listener, false);
  }
}
