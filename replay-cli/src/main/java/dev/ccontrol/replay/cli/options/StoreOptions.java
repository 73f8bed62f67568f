package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.nio.file.Path;

/** Where tapes, settings and plugins are. */
public final class StoreOptions extends OptionGroup {
  private final Arg<Boolean> strict;

  /** Declares the options. */
  public StoreOptions() {
    super("Tapes");
    option(
            "--tapes",
            "DIR|URL",
            String.class,
            "The tapes' folder, or a store's URL such as jdbc:sqlite:tapes.db. Write a folder that looks like a URL as ./NAME. Default, where tapes are in use: ./tapes.")
        .passedToBuilder();
    option(
            "--config",
            "FILE",
            Path.class,
            "Read this config file, which must exist, instead of the usual one.")
        .passedToBuilder();
    strict =
        flag("--strict", "Refuse a tape that departs from the schema, instead of warning.")
            .passedToBuilder();
    include(new PluginOptions());
  }

  /** Returns whether {@code --strict} was given. */
  public boolean strict() {
    return strict.value();
  }
}
