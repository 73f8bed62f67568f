package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.mode.ErrorMode;
import dev.ccontrol.replay.mode.Latency;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Delays and failures that are injected into a replay. */
public final class FaultOptions implements OptionGroup {
  @Option(
      names = "--latency",
      paramLabel = "DELAY",
      description =
          "Delay each answer by N or MIN,MAX milliseconds, or as 'recorded'. Default: none.")
  private @Nullable String latency;

  @Option(
      names = "--speed",
      paramLabel = "FACTOR",
      description = "Divide the delays of --latency recorded by this.")
  private @Nullable Double speed;

  @Option(
      names = "--error-rate",
      paramLabel = "PERCENT",
      description = "Make this share of answers fail, from 0 to 100.")
  private @Nullable Double errorRate;

  @Option(
      names = "--error-mode",
      paramLabel = "MODE",
      description = "Fail by exit before the answer (the default), or truncate it.")
  private @Nullable ErrorMode errorMode;

  @Option(
      names = "--error-exit-code",
      paramLabel = "N",
      description = "The exit code of an injected failure. Default: 1.")
  private @Nullable Integer errorExitCode;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed the delays and failures. Default: 0.")
  private @Nullable Long seed;

  @Override
  public String title() {
    return "Delays and faults";
  }

  /** Applies the options that were given. */
  public void applyTo(ReplayBuilder builder) {
    if (latency != null) {
      builder.latency(Latency.parse(latency));
    }
    if (speed != null) {
      builder.speed(speed);
    }
    if (errorRate != null) {
      builder.errorRate(errorRate);
    }
    if (errorMode != null) {
      builder.errorMode(errorMode);
    }
    if (errorExitCode != null) {
      builder.errorExitCode(errorExitCode);
    }
    if (seed != null) {
      builder.seed(seed);
    }
  }
}
