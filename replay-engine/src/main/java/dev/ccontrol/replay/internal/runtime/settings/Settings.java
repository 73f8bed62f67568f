package dev.ccontrol.replay.internal.runtime.settings;

import dev.ccontrol.replay.decorate.InputDecorator;
import dev.ccontrol.replay.decorate.OutputDecorator;
import dev.ccontrol.replay.decorate.TapeDecorator;
import dev.ccontrol.replay.internal.redact.SecretRules;
import dev.ccontrol.replay.internal.runtime.plugin.Plugins;
import dev.ccontrol.replay.redact.Redactor;
import dev.ccontrol.replay.spi.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Everything that a {@code Replay} was configured with, resolved and immutable. */
public record Settings(
    Map<String, String> environment,
    boolean usesTapes,
    String location,
    boolean summary,
    boolean sharesTapes,
    boolean strict,
    @Nullable Path usage,
    Modes modes,
    MatchRules matching,
    FileSettings files,
    LatencyAndFaults pacing,
    @Nullable SecretRules secrets,
    List<InputDecorator> inputDecorators,
    List<OutputDecorator> outputDecorators,
    List<TapeDecorator> tapeDecorators,
    Duration timeout,
    List<Pattern> prompts,
    boolean strictUtf8,
    @Nullable Path snapshots,
    boolean updateSnapshots,
    boolean onCi,
    Map<String, Object> attributes,
    List<Path> sourceFiles,
    List<String> warnings) {

  /** Applies the precedence: builder, variables, config file, the preset's defaults. */
  public static Settings resolve(BuilderOptions options, Plugins plugins, Host host) {
    Map<String, String> environment =
        options.environment != null ? options.environment : host.environment();
    var sources = new ExternalSettings(options, environment, host);
    ExternalSettings.Value summary = sources.get("summary");
    ExternalSettings.Value usage = sources.variable("CCONTROL_USAGE");
    ExternalSettings.Value update = sources.variable("CCONTROL_UPDATE");
    ExternalSettings.Value redactValue = sources.variable("CLAUDECONTROL_REDACT");
    boolean redact =
        options.redact != null ? options.redact : redactValue == null || redactValue.asBoolean();
    List<String> warnings = sources.warnings();
    if (!redact) {
      warnings.add("redaction is off: tapes, logs and messages may hold secrets");
    }
    return new Settings(
        environment,
        options.usesTapes,
        sources.expandHome(location(options, sources)),
        options.summary != null ? options.summary : summary == null || summary.asBoolean(),
        options.sharesTapes,
        options.strict,
        options.usage != null || usage == null
            ? options.usage
            : Path.of(sources.expandHome(usage.text())),
        Modes.resolve(options, sources),
        MatchRules.resolve(options, plugins),
        FileSettings.resolve(options, host),
        LatencyAndFaults.resolve(options, sources),
        redact
            ? new SecretRules(
                plugins.of(Redactor.class),
                Set.copyOf(options.secretEnv),
                List.copyOf(options.secretPatterns),
                Set.copyOf(options.secretValues))
            : null,
        plugins.of(InputDecorator.class),
        plugins.of(OutputDecorator.class),
        plugins.of(TapeDecorator.class),
        options.timeout,
        List.copyOf(options.prompts),
        options.strictUtf8,
        options.snapshots,
        options.updateSnapshots != null
            ? options.updateSnapshots
            : update != null && update.asBoolean(),
        sources.onCi(),
        Map.copyOf(options.attributes),
        sourceFiles(options, sources, host),
        List.copyOf(warnings));
  }

  /**
   * Returns the files that settings and plugins come from. A jar may be a link out of its folder.
   */
  private static List<Path> sourceFiles(
      BuilderOptions options, ExternalSettings sources, Host host) {
    var files = new ArrayList<>(sources.files());
    for (Path folder : options.pluginFolders) {
      files.add(folder);
      files.addAll(host.jarsIn(folder));
    }
    return List.copyOf(files);
  }

  private static String location(BuilderOptions options, ExternalSettings sources) {
    if (options.location != null) {
      return options.location;
    }
    ExternalSettings.Value value = sources.variable("CCONTROL_TAPES");
    if (value == null) {
      value = sources.get("tapes_path");
    }
    return value == null || value.text().isEmpty() ? "tapes" : value.text();
  }

  /** Shows nothing: the environment and the location may hold secrets. */
  @Override
  public String toString() {
    return "Settings";
  }
}
