package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.nio.file.Path;

/** Where tapes, settings and plugins are. */
public final class StoreOptions extends OptionGroup {
  private final Arg<String> tapes =
      option(
          "--tapes",
          "DIR|URL",
          String.class,
          "The tapes' folder or a store's URL. Default: CCONTROL_TAPES, the config file's, ./tapes.");

  private final Arg<Path> config =
      option(
          "--config",
          "FILE",
          Path.class,
          "The config file. Default: ~/.claude-control/config.json.");

  private final Arg<Boolean> strict =
      flag("--strict", "Refuse a tape that departs from the schema, instead of warning.");

  private final PluginOptions plugins = include(new PluginOptions());

  /** Declares the options. */
  public StoreOptions() {
    super("Tapes");
  }

  /** Returns whether {@code --strict} was given. */
  public boolean strict() {
    return strict.value();
  }

  /** Applies the options that were given, and adds the distribution's {@code plugins} folder. */
  public void applyTo(ReplayBuilder builder) {
    if (tapes.given()) {
      builder.tapes(tapes.value());
    }
    if (config.given()) {
      builder.config(config.value());
    }
    builder.strict(strict.value());
    plugins.applyTo(builder);
  }
}
