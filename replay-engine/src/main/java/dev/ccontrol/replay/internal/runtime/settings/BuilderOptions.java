package dev.ccontrol.replay.internal.runtime.settings;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.internal.runtime.plugin.PluginChoices;
import dev.ccontrol.replay.log.LogEvent;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.CatchUp;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.mode.ErrorMode;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.Latency;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values set on a builder. Null means that none was set, so a variable or the config file may
 * give one.
 */
public final class BuilderOptions {
  public Preset preset = Preset.DEFAULT;
  public boolean usesTapes;
  public @Nullable String location;
  public @Nullable TapeStore store;
  public @Nullable Path config;
  public @Nullable Map<String, String> environment;
  public @Nullable Function<MatchingContext, RecordMode> record;
  public @Nullable Function<MatchingContext, FallbackMode> fallback;
  public @Nullable CatchUp catchUp;
  public @Nullable Boolean summary;
  public boolean sharesTapes;
  public boolean saveOnFailure;
  public boolean strict;
  public boolean watch;
  public @Nullable Path usage;
  public @Nullable String scope;

  public @Nullable String tag;
  public MatchOrder matchOrder = MatchOrder.SEQUENCE;
  public @Nullable CwdMode matchCwd;
  public final Set<String> allowEnv = new LinkedHashSet<>();
  public final Set<String> ignoreEnv = new LinkedHashSet<>();
  public ArgFilter ignoreArgs = ArgFilter.NONE;
  public final List<Path> watchedPaths = new ArrayList<>();
  public Globs ignoreFiles = Globs.NONE;
  public Globs matchFiles = Globs.NONE;
  public boolean ignoreStdin;
  public boolean requireComplete;
  public MatchOrder callOrder = MatchOrder.SEQUENCE;
  public boolean requireAllCalls;
  public @Nullable Function<MatchingContext, String> stateHash;

  public @Nullable Boolean redact;
  public final Set<String> secretEnv = new LinkedHashSet<>();
  public final Set<String> secretValues = new LinkedHashSet<>();
  public final List<Pattern> secretPatterns = new ArrayList<>();

  public @Nullable Function<MatchingContext, Latency> latency;
  public double speed = 1;
  public @Nullable ToDoubleFunction<MatchingContext> errorRate;
  public ErrorMode errorMode = ErrorMode.EXIT;
  public int errorExitCode = 1;
  public long seed;

  public LogLevel logLevel = LogLevel.DEBUG;
  public @Nullable Consumer<LogEvent> logSink;

  public final List<Path> pluginFolders = new ArrayList<>();
  public final PluginChoices plugins = new PluginChoices();

  public Duration timeout = Duration.ofSeconds(30);
  public final List<Pattern> prompts = new ArrayList<>();
  public boolean strictUtf8;
  public @Nullable Path snapshots;
  public @Nullable Boolean updateSnapshots;
  public final Map<String, Object> attributes = new HashMap<>();
  public @Nullable TransportFactory transport;
  public @Nullable Clock clock;
}
