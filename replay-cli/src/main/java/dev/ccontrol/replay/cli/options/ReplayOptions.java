package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.mode.CatchUp;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.mode.ErrorMode;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.Latency;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.mode.RecordMode;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The options of every command that records and replays. Unless the command sets a preset, it uses
 * tapes only if {@code --tapes} or a mode is given.
 */
public final class ReplayOptions extends OptionGroup {
  private final Arg<String> stateHash;
  private final Arg<Map<String, String>> attributes;
  private final Arg<String> latency;
  private final Arg<List<Path>> watched;
  private final LoggingOptions logging;

  /** Declares the options. */
  public ReplayOptions() {
    include(new StoreOptions());

    section("Recording");
    option(
            "--record",
            "MODE",
            RecordMode.class,
            "new (record what no tape has), overwrite (record again) or disabled.")
        .passedToBuilder();
    option(
            "--fallback",
            "MODE",
            FallbackMode.class,
            "On a miss while recording is disabled: not_found (fail) or proxy (run the real program, save nothing).")
        .passedToBuilder();
    option(
            "--catch-up",
            "MODE",
            CatchUp.class,
            "To go live mid-session: resend earlier inputs (the default), force (also after an answer that differs) or refuse.")
        .passedToBuilder();
    flag("--save-on-failure", "Let a run that exits with other than 0 replace tapes.")
        .passedToBuilder();
    option(
            "--name-generator",
            "NAME",
            String.class,
            "How new tapes are named: default, epoch or a plugin's name.")
        .passedToBuilder();
    flag(
            "--summary",
            "List new and unused tapes at the end. On by default; --summary=false turns it off.")
        .passedToBuilder();
    option(
            "--usage",
            "DIR",
            Path.class,
            "Write down in this folder which tapes were used, for `tapes prune`. Default: CCONTROL_USAGE.")
        .passedToBuilder();

    section("Matching");
    option(
            "--tag",
            "TAG",
            String.class,
            "Put this tag on new tapes, and replay only tapes that have it.")
        .passedToBuilder();
    option(
            "--match-order",
            "ORDER",
            MatchOrder.class,
            "sequence (the default), or any for programs without state.")
        .passedToBuilder();
    option(
            "--match-cwd",
            "MODE",
            CwdMode.class,
            "Compare the working folder: portable (the default), exact or ignore.")
        .passedToBuilder();
    repeated(
            "--allow-env",
            "NAME",
            String.class,
            "Store and match this inherited variable. NAME may end in *.")
        .splitAtCommas()
        .passedToBuilder();
    repeated("--ignore-env", "NAME", String.class, "Neither store nor match this variable.")
        .splitAtCommas()
        .passedToBuilder();
    repeated(
            "--ignore-args",
            "RULE",
            String.class,
            "Do not match an argument: a position from 0, a name such as --seed with its value, or /REGEX/.")
        .takingAnyWord()
        .passedToBuilder();
    flag("--ignore-stdin", "Let any input stand for the next recorded one.").passedToBuilder();
    repeated(
            "--stdin-matcher",
            "NAME",
            String.class,
            "Also accept input by this matcher: whitespace, regex, json or a plugin's name.")
        .splitAtCommas()
        .passedToBuilder();
    stateHash =
        option(
            "--state-hash",
            "TEXT",
            String.class,
            "Store this with each input, and replay an input only if it is the same.");
    attributes = pairs("--attribute", "Hand a value to plugins.");
    flag("--require-complete", "Fail if recorded exchanges are left unplayed.").passedToBuilder();

    include(new NormalizeOptions());
    section("Files");
    watched =
        repeated(
            "--watch",
            "PATH",
            Path.class,
            "Also record and replay what the program does to this file or folder.");
    repeated(
            "--ignore-files",
            "GLOB",
            String.class,
            "Neither record, match nor write these files. '**' stands for all.")
        .passedToBuilder();
    repeated(
            "--match-files",
            "GLOB",
            String.class,
            "Also match these files, which the program finds by itself.")
        .passedToBuilder();
    include(new SecretOptions());

    section("Delays and faults");
    latency =
        option(
            "--latency",
            "DELAY",
            String.class,
            "Delay each answer by N or MIN,MAX milliseconds, or as 'recorded'. Default: none.");
    option("--speed", "FACTOR", Double.class, "Divide the delays of --latency recorded by this.")
        .passedToBuilder();
    option(
            "--error-rate",
            "PERCENT",
            Double.class,
            "Make this share of answers fail, from 0 to 100.")
        .passedToBuilder();
    option(
            "--error-mode",
            "MODE",
            ErrorMode.class,
            "Fail by exit before the answer (the default), or truncate it.")
        .passedToBuilder();
    option(
            "--error-exit-code",
            "N",
            Integer.class,
            "The exit code of an injected failure. Default: 1.")
        .passedToBuilder();
    option("--seed", "N", Long.class, "Seed the delays and failures. Default: 0.")
        .passedToBuilder();

    logging = include(new LoggingOptions());
  }

  /** Returns the logging options. */
  public LoggingOptions logging() {
    return logging;
  }

  @Override
  protected void configure(ReplayBuilder builder, PrintWriter err) {
    if (stateHash.given()) {
      builder.stateHash(context -> stateHash.value());
    }
    if (latency.given()) {
      builder.latency(Latency.parse(latency.value()));
    }
    attributes.value().forEach(builder::attribute);
    for (Path path : watched.value()) {
      builder.watchPath(path);
    }
  }
}
