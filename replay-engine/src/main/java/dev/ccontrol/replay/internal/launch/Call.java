package dev.ccontrol.replay.internal.launch;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.decorate.InputDecorator;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.echo.EchoAligner;
import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.internal.redact.Folders;
import dev.ccontrol.replay.internal.redact.SecretValues;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.runtime.settings.MatchRules;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.log.LogEvent;
import dev.ccontrol.replay.plugin.Plugin;
import dev.ccontrol.replay.spi.CallerProcess;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One launch of a program within a scope, with what recording and playback both need: settings,
 * secrets, folders and the log.
 */
public final class Call {
  private final @Nullable String scope;
  private final Settings settings;
  private final Host host;
  private final Log log;
  private final TimeSource time;
  private final CallContext context;
  private final @Nullable Secrets secrets;
  private final SecretValues secretValues;
  private final Map<String, String> environment;
  private final Folders folders;
  private volatile boolean launchLearned;
  private volatile @Nullable CallerProcess caller;
  private volatile @Nullable Inheritance inheritance;
  private volatile LongConsumer skippedDelays = millis -> {};

  Call(
      String id,
      Launch launch,
      @Nullable String scope,
      Settings settings,
      Host host,
      Log log,
      TimeSource time,
      @Nullable Secrets secrets,
      TemporaryNames temporaryNames) {
    this.scope = scope;
    this.settings = settings;
    this.host = host;
    this.log = log;
    this.time = time;
    this.context = new CallContext(id, launch, settings.attributes());
    this.secrets = secrets;
    this.secretValues = secrets == null ? new SecretValues() : secrets.secretValues();
    this.environment = environmentOf(launch, host);
    this.folders =
        new Folders(host, launch, environment, settings.matching().cwdMode(), temporaryNames);
  }

  /** A scope keeps all its calls, so those with the same variables share them. */
  private static Map<String, String> environmentOf(Launch launch, Host host) {
    Map<String, String> base = Objects.requireNonNullElse(launch.baseEnv(), host.environment());
    return base.entrySet().containsAll(launch.env().entrySet()) ? base : launch.environment(base);
  }

  /**
   * Sets who is told of recorded delays that an instant replay skips. It gets the milliseconds just
   * before each chunk and the exit.
   */
  public void onSkippedDelay(LongConsumer listener) {
    skippedDelays = listener;
  }

  public void skipDelay(long millis) {
    skippedDelays.accept(millis);
  }

  /**
   * Returns a call like this one, whose context and secrets can change without touching this one's.
   */
  public Call twin() {
    Secrets known = secrets();
    var twin =
        new Call(
            context.id(),
            launch(),
            scope,
            settings,
            host,
            log,
            time,
            known == null ? null : known.copy(),
            folders.temporaryPaths().names().copy());
    twin.context.attributes().putAll(context.attributes());
    return twin;
  }

  /** Says which process made the call. */
  public void madeBy(CallerProcess process) {
    caller = process;
  }

  public Optional<CallerProcess> caller() {
    return Optional.ofNullable(caller);
  }

  /** Says what the program inherits from its caller. */
  public void inherits(Inheritance fromCaller) {
    inheritance = fromCaller;
  }

  public Optional<Inheritance> inheritance() {
    return Optional.ofNullable(inheritance);
  }

  /** Lets go of the caller and its buffers once the call has ended, since its scope keeps it. */
  public void forgetCaller() {
    caller = null;
    inheritance = null;
  }

  public Launch launch() {
    return context.launch();
  }

  /** Returns the name of the scope that the call belongs to, or null if that has none. */
  public @Nullable String scope() {
    return scope;
  }

  public Settings settings() {
    return settings;
  }

  public MatchRules rules() {
    return settings.matching();
  }

  /** Returns what decides whether two runs of this launch gave the same answers. */
  public EchoAligner aligner() {
    return new EchoAligner(launch().onTerminal(), this::normalizeAnswer);
  }

  /**
   * Returns a line of output without what the user's normalizers remove, or what no two runs share.
   */
  public String normalizeAnswer(String line) {
    return RunToRunNoise.remove(
        rules().normalize(line), rules().runToRunNormalizers(), time.clock().instant());
  }

  public CallContext context() {
    return context;
  }

  public TimeSource time() {
    return time;
  }

  public Folders folders() {
    return folders;
  }

  public String platform() {
    return host.platform();
  }

  /** Returns all the variables that the real program gets. */
  public Map<String, String> environment() {
    return environment;
  }

  /** Returns the launch as a tape describes it, before anything is masked or made portable. */
  public TapeMeta meta() {
    Launch launch = launch();
    return TapeMeta.builder(launch.programName())
        .args(launch.args())
        .env(rules().env().of(launch.env(), environment))
        .cwd(folders.storedCwd())
        .kind(TapeKind.PIPES)
        .pty(launch.terminal())
        .mergeStderr(launch.mergeStderr())
        .tag(rules().tag())
        .scope(scope)
        .build();
  }

  /** Returns the call's secrets, those of its launch included; null if redaction is off. */
  public @Nullable Secrets secrets() {
    if (secrets != null && !launchLearned) {
      secrets.learn(launch(), environment);
      // Under a policy the program does not get our variables, but it may still print their values.
      secrets.learnDeclared(settings.environment());
      launchLearned = true;
    }
    return secrets;
  }

  /** Returns the values that the scope's calls have used for their tapes' secrets. */
  public SecretValues secretValues() {
    return secretValues;
  }

  /** Returns whether the user has declared this value, or a variable that holds it, a secret. */
  public boolean isDeclaredSecret(String value) {
    return secrets != null
        && (secrets.isDeclared(value, environment)
            || secrets.isDeclared(value, settings.environment()));
  }

  /** Treats a value as a credential from now on, unless it is a default password. */
  public void learnSecret(String value) {
    Secrets known = secrets();
    if (known != null) {
      known.learnCredential(value);
    }
  }

  /**
   * Returns text that is safe to show. Mask before cutting or quoting, which would hide a secret
   * from it.
   */
  public String mask(String text) {
    Secrets known = secrets();
    return known == null ? text : known.mask(text);
  }

  /** Returns a line as it is stored and matched. */
  public String decorateInput(String line) {
    String decorated = line;
    for (InputDecorator decorator : settings.inputDecorators()) {
      String before = decorated;
      decorated = ask(decorator, () -> decorator.decorate(before, context));
      debug(
          "decorator",
          () -> decorator.name() + " saw the input of exchange " + context.exchangeIndex());
    }
    return decorated;
  }

  public @Nullable String stateHash() {
    Function<MatchingContext, String> function = rules().stateHash();
    return function == null ? null : ask(function, () -> function.apply(context));
  }

  /**
   * Runs the user's code, and names it if it fails. Its exception is left out, as it may hold a
   * secret.
   */
  public <T> T ask(Object hook, Supplier<T> question) {
    try {
      return requireNonNull(question.get(), "it returned null");
    } catch (ReplayException e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      var failure =
          new ReplayException(
              ErrorCode.E_INTERNAL,
              (hook instanceof Plugin plugin ? plugin.name() : hook.getClass().getName())
                  + " failed with "
                  + mask(e.toString())
                  + ". Mend it, or turn it off with --disable-plugin.");
      failure.setStackTrace(e.getStackTrace());
      throw failure;
    }
  }

  /** See {@link Log#notice}. */
  public void notice(Runnable action) {
    log.notice(action);
  }

  public void warn(String event, String message) {
    log(Level.WARNING, event, () -> message);
  }

  public void info(String event, String message) {
    log(Level.INFO, event, () -> message);
  }

  public void debug(String event, Supplier<String> message) {
    log(Level.DEBUG, event, message);
  }

  /** Messages quote the conversation only after {@link #mask}, so they are not masked again. */
  private void log(Level level, String event, Supplier<String> message) {
    if (log.enabled(level)) {
      log.log(
          new LogEvent(level, event, context.id(), context.tapeId().orElse(null), message.get()));
    }
  }
}
