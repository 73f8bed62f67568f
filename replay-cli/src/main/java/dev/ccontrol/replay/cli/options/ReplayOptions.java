package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import java.io.PrintWriter;
import picocli.CommandLine.Mixin;

/** All the groups, for a command that records and replays. Use it as a picocli mixin. */
public final class ReplayOptions {
  @Mixin private final StoreOptions store = new StoreOptions();
  @Mixin private final ModeOptions modes = new ModeOptions();
  @Mixin private final MatchingOptions matching = new MatchingOptions();
  @Mixin private final SecretOptions secrets = new SecretOptions();
  @Mixin private final FaultOptions faults = new FaultOptions();
  @Mixin private final LoggingOptions logging = new LoggingOptions();

  /**
   * Returns a builder with the options that were given, logging to {@code err}. It uses tapes only
   * if {@code --tapes} or a mode was given, until the caller sets a preset.
   */
  public ReplayBuilder builder(PrintWriter err) {
    ReplayBuilder builder = Replay.builder();
    store.applyTo(builder);
    modes.applyTo(builder);
    matching.applyTo(builder);
    secrets.applyTo(builder);
    faults.applyTo(builder);
    logging.applyTo(builder, err);
    return builder;
  }

  /** Returns the logging options. */
  public LoggingOptions logging() {
    return logging;
  }
}
