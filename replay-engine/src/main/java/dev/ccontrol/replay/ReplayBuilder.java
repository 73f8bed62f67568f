package dev.ccontrol.replay;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.decorate.InputDecorator;
import dev.ccontrol.replay.decorate.OutputDecorator;
import dev.ccontrol.replay.decorate.TapeDecorator;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.runtime.ReplayRuntime;
import dev.ccontrol.replay.internal.runtime.Wiring;
import dev.ccontrol.replay.internal.runtime.settings.BuilderOptions;
import dev.ccontrol.replay.internal.runtime.settings.LatencyAndFaults;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.log.LogEvent;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.match.CommandMatcher;
import dev.ccontrol.replay.match.CwdMatcher;
import dev.ccontrol.replay.match.EnvMatcher;
import dev.ccontrol.replay.match.Normalizer;
import dev.ccontrol.replay.match.PromptMatcher;
import dev.ccontrol.replay.match.StateHashMatcher;
import dev.ccontrol.replay.match.StdinMatcher;
import dev.ccontrol.replay.mode.CatchUp;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.mode.ErrorMode;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.Latency;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.plugin.Plugin;
import dev.ccontrol.replay.redact.Redactor;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.store.TapeFilter;
import dev.ccontrol.replay.store.TapeNameGenerator;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.tools.TapeTools;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/**
 * Configures a {@link Replay}. What is set here beats the {@code CCONTROL_*} variables, which beat
 * the config file. Methods that take several values, matchers or decorators add to earlier calls;
 * the others replace. A bad value is {@code E_CLI_INVALID_ARG}. Not thread-safe.
 *
 * <p>Until it is given tapes, a mode or a scope, the result runs programs live and stores nothing.
 */
public final class ReplayBuilder {
  private final BuilderOptions options = new BuilderOptions();

  ReplayBuilder() {}

  /** Uses the tapes that {@code CCONTROL_TAPES} or the config file names, else {@code ./tapes}. */
  public ReplayBuilder tapes() {
    options.usesTapes = true;
    return this;
  }

  /** Uses the tapes in a folder, which is created when the first one is saved. */
  public ReplayBuilder tapes(Path folder) {
    return tapes(folder.toAbsolutePath().toString());
  }

  /** Uses the tapes at a location: a folder, or a URL that a store plugin accepts. */
  public ReplayBuilder tapes(String location) {
    require(!location.isBlank(), "the tapes location is empty; name a folder or a store's URL");
    options.location = location;
    options.store = null;
    return tapes();
  }

  /**
   * Uses a store that the caller opened and will close. Tape filters are then the store's concern.
   */
  public ReplayBuilder tapes(TapeStore store) {
    options.store = store;
    return tapes();
  }

  /** Takes the defaults of a command or of a test framework. */
  public ReplayBuilder preset(Preset preset) {
    options.preset = preset;
    return tapes();
  }

  /** Says when the real program runs and is recorded. */
  public ReplayBuilder record(RecordMode mode) {
    return record(context -> mode);
  }

  /** Decides the record mode at each launch, and again at a miss. */
  public ReplayBuilder record(Function<MatchingContext, RecordMode> mode) {
    options.record = mode;
    return tapes();
  }

  /** Says what a miss does while recording is disabled. */
  public ReplayBuilder fallback(FallbackMode mode) {
    return fallback(context -> mode);
  }

  /** Decides the fallback mode at each miss. */
  public ReplayBuilder fallback(Function<MatchingContext, FallbackMode> mode) {
    options.fallback = mode;
    return tapes();
  }

  /**
   * Lets a failed run replace tapes: a scope after {@link Replay#markFailed}, or a command's
   * program.
   */
  public ReplayBuilder saveOnFailure(boolean allowed) {
    options.saveOnFailure = allowed;
    return this;
  }

  /** Says whether earlier inputs may be sent again to go live mid-session. By default they may. */
  public ReplayBuilder catchUp(CatchUp catchUp) {
    options.catchUp = catchUp;
    return this;
  }

  /**
   * Makes the whole life of the {@code Replay} one scope: its calls are replayed in recorded order,
   * they share their secrets, and tapes are saved together when it is closed.
   *
   * @param name also the tapes' folder, so it may hold {@code /}
   */
  public ReplayBuilder scope(String name) {
    options.scope = checkedScopeName(name);
    return tapes();
  }

  static String checkedScopeName(String name) {
    require(!name.isBlank(), "the scope's name is empty");
    return name;
  }

  /** Reads this config file, which must exist, instead of {@code ~/.claude-control/config.json}. */
  public ReplayBuilder config(Path file) {
    options.config = file;
    return this;
  }

  /**
   * Reads ccontrol's own variables, {@code CI} included, from this map instead of the process's.
   */
  public ReplayBuilder environment(Map<String, String> variables) {
    options.environment = Map.copyOf(variables);
    return this;
  }

  /** Says whether new and unused tapes are logged on closing. By default they are. */
  public ReplayBuilder summary(boolean enabled) {
    options.summary = enabled;
    return this;
  }

  /**
   * Says that the store also holds the tapes of other runs. Outside a named scope, the summary then
   * calls no tape unused.
   */
  public ReplayBuilder sharesTapes(boolean shared) {
    options.sharesTapes = shared;
    return this;
  }

  /** Treats a tape that departs from the schema as damaged, instead of warning about it. */
  public ReplayBuilder strict(boolean enabled) {
    options.strict = enabled;
    return this;
  }

  /**
   * On closing, adds a small file to this folder that names the tapes used, for {@link
   * TapeTools#prune}. The default is {@code CCONTROL_USAGE}, if that is set.
   */
  public ReplayBuilder usage(Path folder) {
    options.usage = folder;
    return this;
  }

  /** Calls {@link Replay#reload} whenever the store changes. */
  public ReplayBuilder watch(boolean enabled) {
    options.watch = enabled;
    return this;
  }

  /** Puts this tag on new tapes, and replays only tapes that have it. */
  public ReplayBuilder tag(String tag) {
    require(!tag.isBlank(), "the tag is empty");
    options.tag = tag;
    return this;
  }

  /** Says where in a tape an input is looked for; by default in sequence. */
  public ReplayBuilder matchOrder(MatchOrder order) {
    options.matchOrder = order;
    return this;
  }

  /** Says whether a scope's calls must come in their recorded order, as by default they must. */
  public ReplayBuilder callOrder(MatchOrder order) {
    options.callOrder = order;
    return this;
  }

  /**
   * Makes closing fail with {@code E_TAPE_MISS} if the scope has recorded calls that were not made.
   */
  public ReplayBuilder requireAllCalls(boolean required) {
    options.requireAllCalls = required;
    return this;
  }

  /**
   * Says how the working folder is compared. Foreign tapes' folders count only once this is called.
   */
  public ReplayBuilder matchCwd(CwdMode mode) {
    options.matchCwd = mode;
    return this;
  }

  /** Also stores and matches these inherited variables. A name may end in {@code *}. */
  public ReplayBuilder allowEnv(String... names) {
    options.allowEnv.addAll(List.of(names));
    return this;
  }

  /** Neither stores nor matches these variables. A name may end in {@code *}. */
  public ReplayBuilder ignoreEnv(String... names) {
    options.ignoreEnv.addAll(List.of(names));
    return this;
  }

  /**
   * Leaves arguments out of matching. Each rule is a position from 0 ({@code 2}), a regex between
   * slashes ({@code /^run-\d+$/}), or a name ({@code --seed}), which takes its value with it.
   */
  public ReplayBuilder ignoreArgs(String... rules) {
    for (String rule : rules) {
      options.ignoreArgs = options.ignoreArgs.with(rule);
    }
    return this;
  }

  /** Leaves the arguments in which this pattern is found out of matching. */
  public ReplayBuilder ignoreArgs(Pattern pattern) {
    options.ignoreArgs = options.ignoreArgs.with(pattern);
    return this;
  }

  /**
   * Also records what programs do to this file or folder, and lets a replay write there. A relative
   * path is in this process's working folder.
   */
  public ReplayBuilder watchPath(Path path) {
    options.watchedPaths.add(path);
    return this;
  }

  /**
   * Neither records, matches nor writes the files and folders that fit these patterns, such as
   * {@code *.log} or {@code build/cache}.
   */
  public ReplayBuilder ignoreFiles(String... globs) {
    for (String glob : globs) {
      options.ignoreFiles = options.ignoreFiles.with(glob);
    }
    return this;
  }

  /**
   * Also matches a call on the files that fit these patterns, for a program that finds its input by
   * itself.
   */
  public ReplayBuilder matchFiles(String... globs) {
    for (String glob : globs) {
      options.matchFiles = options.matchFiles.with(glob);
    }
    return this;
  }

  /** Lets any input stand for the next recorded one. */
  public ReplayBuilder ignoreStdin(boolean ignored) {
    options.ignoreStdin = ignored;
    return this;
  }

  /**
   * Makes closing a session fail with {@code E_TAPE_MISS} if it left recorded exchanges unplayed.
   */
  public ReplayBuilder requireComplete(boolean required) {
    options.requireComplete = required;
    return this;
  }

  /**
   * Stores this function's value before each input, and replays an exchange only if it is the same.
   */
  public ReplayBuilder stateHash(Function<MatchingContext, String> hash) {
    options.stateHash = hash;
    return this;
  }

  /** Turns on normalizers by name, such as {@code timestamps} or {@code uuids}. */
  public ReplayBuilder normalize(String... names) {
    for (String name : names) {
      options.plugins.enable(Normalizer.class, name);
    }
    return this;
  }

  /** Makes all texts that this pattern matches equal, for matching and diffs. */
  public ReplayBuilder normalize(Pattern pattern) {
    return normalizer(text -> pattern.matcher(text).replaceAll("<>"));
  }

  /** Adds a normalizer. */
  public ReplayBuilder normalizer(Normalizer normalizer) {
    return add(Normalizer.class, normalizer);
  }

  /** Adds a way to accept other arguments. */
  public ReplayBuilder commandMatcher(CommandMatcher matcher) {
    return add(CommandMatcher.class, matcher);
  }

  /** Adds a way to accept other variables. */
  public ReplayBuilder envMatcher(EnvMatcher matcher) {
    return add(EnvMatcher.class, matcher);
  }

  /** Adds a way to accept another folder. */
  public ReplayBuilder cwdMatcher(CwdMatcher matcher) {
    return add(CwdMatcher.class, matcher);
  }

  /** Adds a way to accept another prompt. */
  public ReplayBuilder promptMatcher(PromptMatcher matcher) {
    return add(PromptMatcher.class, matcher);
  }

  /** Adds a way to accept other input. */
  public ReplayBuilder stdinMatcher(StdinMatcher matcher) {
    return add(StdinMatcher.class, matcher);
  }

  /**
   * Turns on a stdin matcher by name: {@code whitespace}, {@code regex}, {@code json} or a
   * plugin's.
   */
  public ReplayBuilder stdinMatcher(String name) {
    options.plugins.enable(StdinMatcher.class, name);
    return this;
  }

  /** Adds a way to accept another state hash. */
  public ReplayBuilder stateHashMatcher(StateHashMatcher matcher) {
    return add(StateHashMatcher.class, matcher);
  }

  /** Adds a hook on lines of input. */
  public ReplayBuilder inputDecorator(InputDecorator decorator) {
    return add(InputDecorator.class, decorator);
  }

  /** Adds a hook on replayed output. */
  public ReplayBuilder outputDecorator(OutputDecorator decorator) {
    return add(OutputDecorator.class, decorator);
  }

  /** Adds a hook on recordings. */
  public ReplayBuilder tapeDecorator(TapeDecorator decorator) {
    return add(TapeDecorator.class, decorator);
  }

  /** Turns masking of secrets on, as it is by default, or off, which logs a warning. */
  public ReplayBuilder redact(boolean enabled) {
    options.redact = enabled;
    return this;
  }

  /** Masks what this pattern matches, or its first group if it has one. */
  public ReplayBuilder redact(Pattern pattern) {
    options.secretPatterns.add(pattern);
    return this;
  }

  /** Masks the values of these environment variables. */
  public ReplayBuilder secretEnv(String... names) {
    options.secretEnv.addAll(List.of(names));
    return this;
  }

  /** Masks this value. */
  public ReplayBuilder secret(String value) {
    require(!value.isEmpty(), "a secret cannot be empty");
    options.secretValues.add(value);
    return this;
  }

  /** Adds a way to recognize secrets. */
  public ReplayBuilder redactor(Redactor redactor) {
    return add(Redactor.class, redactor);
  }

  /** Delays replayed output. A tape's own latency wins. */
  public ReplayBuilder latency(Latency latency) {
    return latency(context -> latency);
  }

  /** Decides the latency for each replayed exchange. */
  public ReplayBuilder latency(Function<MatchingContext, Latency> latency) {
    options.latency = latency;
    return this;
  }

  /** Divides recorded delays by this factor under {@link Latency#RECORDED}. */
  public ReplayBuilder speed(double factor) {
    require(
        factor > 0 && Double.isFinite(factor), "the speed is " + factor + "; use a number above 0");
    options.speed = factor;
    return this;
  }

  /** Makes this percentage of replayed exchanges fail. A tape's own rate wins. */
  public ReplayBuilder errorRate(double percent) {
    LatencyAndFaults.checkedErrorRate(percent);
    return errorRate(context -> percent);
  }

  /** Decides the percentage for each replayed exchange. */
  public ReplayBuilder errorRate(ToDoubleFunction<MatchingContext> percent) {
    options.errorRate = percent;
    return this;
  }

  /** Says how an injected fault looks; by default the program exits without answering. */
  public ReplayBuilder errorMode(ErrorMode mode) {
    options.errorMode = mode;
    return this;
  }

  /** Sets the exit code of an injected fault; by default 1. */
  public ReplayBuilder errorExitCode(int code) {
    options.errorExitCode = ExitStatus.exited(code).code();
    return this;
  }

  /** Seeds latency and faults; by default with 0. A tape's own seed wins. */
  public ReplayBuilder seed(long seed) {
    options.seed = seed;
    return this;
  }

  /** Drops events below this level. By default all reach the sink, which may filter them. */
  public ReplayBuilder logLevel(LogLevel level) {
    options.logLevel = level;
    return this;
  }

  /**
   * Sends events here, on any thread, instead of to the {@code System.Logger} named {@code
   * dev.ccontrol}. The summary is the event {@code summary}.
   */
  public ReplayBuilder log(Consumer<LogEvent> sink) {
    options.logSink = sink;
    return this;
  }

  /** Also finds plugins in this folder's jars. */
  public ReplayBuilder plugins(Path folder) {
    options.pluginFolders.add(folder);
    return this;
  }

  /** Turns on a plugin that is off by default, by {@code NAME} or {@code KIND:NAME}. */
  public ReplayBuilder enablePlugin(String name) {
    options.plugins.enable(name);
    return this;
  }

  /** Turns a plugin off, by {@code NAME} or {@code KIND:NAME}. */
  public ReplayBuilder disablePlugin(String name) {
    options.plugins.disable(name);
    return this;
  }

  /** Names new tapes with this plugin: {@code default}, {@code epoch} or another. */
  public ReplayBuilder nameGenerator(String name) {
    options.plugins.enable(TapeNameGenerator.class, name);
    return this;
  }

  /** Names new tapes with this function. */
  public ReplayBuilder nameGenerator(TapeNameGenerator generator) {
    return add(TapeNameGenerator.class, generator);
  }

  /** Adds a transformation of stored documents. */
  public ReplayBuilder tapeFilter(TapeFilter filter) {
    return add(TapeFilter.class, filter);
  }

  /** Sets how long a session's waits last unless they say otherwise; by default 30 seconds. */
  public ReplayBuilder timeout(Duration timeout) {
    require(!timeout.isNegative(), "the timeout is negative");
    options.timeout = timeout;
    return this;
  }

  /** Adds a prompt that {@link Session#expectPrompt()} knows. */
  public ReplayBuilder prompt(Pattern prompt) {
    options.prompts.add(prompt);
    return this;
  }

  /** Makes invalid UTF-8 on a session's screen {@code E_TERMINAL_PARSE} instead of U+FFFD. */
  public ReplayBuilder strictUtf8(boolean strict) {
    options.strictUtf8 = strict;
    return this;
  }

  /** Starts every session's {@link MatchingContext#attributes()} with this value. */
  public ReplayBuilder attribute(String name, Object value) {
    options.attributes.put(name, value);
    return this;
  }

  /** Starts real programs through this factory instead of as local processes. */
  public ReplayBuilder transport(TransportFactory factory) {
    options.transport = factory;
    return this;
  }

  /**
   * Sets the folder of {@link Session#assertSnapshot}'s files, in which each scope has a folder of
   * its own. Tests without a scope need a folder each. What happens in it never goes on a tape.
   */
  public ReplayBuilder snapshots(Path folder) {
    options.snapshots = folder;
    return this;
  }

  /**
   * Sets whether a snapshot that the settled screen does not match is replaced. It beats {@code
   * CCONTROL_UPDATE}.
   */
  public ReplayBuilder updateSnapshots(boolean update) {
    options.updateSnapshots = update;
    return this;
  }

  /** Dates new tapes by this clock. */
  public ReplayBuilder clock(Clock clock) {
    options.clock = clock;
    return this;
  }

  /**
   * Reads the settings, finds the plugins and opens the store. Tapes are read when they are needed.
   *
   * @throws ReplayException if a setting or plugin is unusable, or the store cannot be opened
   */
  public Replay build() {
    ReplayRuntime runtime = Wiring.runtime(options);
    return new Replay(runtime, runtime.scopes().apply(options.scope), runtime::close);
  }

  private <T extends Plugin> ReplayBuilder add(Class<T> kind, T plugin) {
    options.plugins.add(kind, plugin);
    return this;
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new ReplayException(ErrorCode.E_CLI_INVALID_ARG, problem);
    }
  }
}
