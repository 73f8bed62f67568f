package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where tapes, settings and plugins are. */
public final class StoreOptions implements OptionGroup {
  @Option(
      names = "--tapes",
      paramLabel = "DIR|URL",
      description =
          "The tapes' folder or a store's URL. Default: CCONTROL_TAPES, the config file's, ./tapes.")
  private @Nullable String tapes;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The config file. Default: ~/.claude-control/config.json.")
  private @Nullable Path config;

  @Option(
      names = "--strict",
      description = "Refuse a tape that departs from the schema, instead of warning.")
  private boolean strict;

  @Mixin private final PluginOptions plugins = new PluginOptions();

  @Override
  public String title() {
    return "Tapes";
  }

  /** Returns whether {@code --strict} was given. */
  public boolean strict() {
    return strict;
  }

  /** Applies the options that were given, and adds the distribution's {@code plugins} folder. */
  public void applyTo(ReplayBuilder builder) {
    if (tapes != null) {
      builder.tapes(tapes);
    }
    if (config != null) {
      builder.config(config);
    }
    builder.strict(strict);
    plugins.applyTo(builder);
  }
}
