package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.mode.ErrorMode;
import dev.ccontrol.replay.mode.Latency;

/** Delays and failures that are injected into a replay. */
public final class FaultOptions extends OptionGroup {
  private final Arg<String> latency =
      option(
          "--latency",
          "DELAY",
          String.class,
          "Delay each answer by N or MIN,MAX milliseconds, or as 'recorded'. Default: none.");

  private final Arg<Double> speed =
      option("--speed", "FACTOR", Double.class, "Divide the delays of --latency recorded by this.");

  private final Arg<Double> errorRate =
      option(
          "--error-rate",
          "PERCENT",
          Double.class,
          "Make this share of answers fail, from 0 to 100.");

  private final Arg<ErrorMode> errorMode =
      option(
          "--error-mode",
          "MODE",
          ErrorMode.class,
          "Fail by exit before the answer (the default), or truncate it.");

  private final Arg<Integer> errorExitCode =
      option(
          "--error-exit-code",
          "N",
          Integer.class,
          "The exit code of an injected failure. Default: 1.");

  private final Arg<Long> seed =
      option("--seed", "N", Long.class, "Seed the delays and failures. Default: 0.");

  /** Declares the options. */
  public FaultOptions() {
    super("Delays and faults");
  }

  /** Applies the options that were given. */
  public void applyTo(ReplayBuilder builder) {
    if (latency.given()) {
      builder.latency(Latency.parse(latency.value()));
    }
    if (speed.given()) {
      builder.speed(speed.value());
    }
    if (errorRate.given()) {
      builder.errorRate(errorRate.value());
    }
    if (errorMode.given()) {
      builder.errorMode(errorMode.value());
    }
    if (errorExitCode.given()) {
      builder.errorExitCode(errorExitCode.value());
    }
    if (seed.given()) {
      builder.seed(seed.value());
    }
  }
}
