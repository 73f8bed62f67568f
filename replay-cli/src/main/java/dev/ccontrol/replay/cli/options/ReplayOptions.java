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
  private final Arg<Boolean> saveOnFailure;
  private final LoggingOptions logging;

  /** Declares the options. */
  public ReplayOptions() {
    include(new StoreOptions());

    section("Recording");
    option(
            "--record",
            "MODE",
            RecordMode.class,
            "When to record: new (what no tape has), overwrite (everything again) or disabled (never). Default: new, but disabled for play, and for with where CI is set.")
        .passedToBuilder();
    option(
            "--fallback",
            "MODE",
            FallbackMode.class,
            "What a miss does while recording is disabled: not_found fails, and proxy runs the real program and saves nothing. Default: not_found, but proxy for the command of that name.")
        .passedToBuilder();
    option(
            "--catch-up",
            "MODE",
            CatchUp.class,
            "How to go live mid-session. resend, the default, sends the real program the earlier inputs again, and fails if an answer differs or takes 10 s more than three times as long as recorded. force goes on after an answer that differs. refuse sends nothing, and is a miss.")
        .passedToBuilder();
    saveOnFailure =
        flag("--save-on-failure", "Let a run that exits with other than 0 replace tapes.")
            .passedToBuilder();
    option(
            "--name-generator",
            "NAME",
            String.class,
            "How to name new tapes: default (after their arguments and first inputs), epoch (after the time, which tells nothing of the conversation) or a plugin's name.")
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
            "Where to look for an input: sequence (the default) follows the recorded order, and any goes by the prompt and input alone, for programs without state.")
        .passedToBuilder();
    option(
            "--match-cwd",
            "MODE",
            CwdMode.class,
            "How to compare the working folder: portable (the default), exact or ignore. exact also turns off the placeholders for folders and temporary names.")
        .passedToBuilder();
    repeated(
            "--allow-env",
            "NAME",
            String.class,
            "Store and match this inherited variable. NAME may end in *.")
        .splitAtCommas()
        .passedToBuilder();
    repeated(
            "--ignore-env",
            "NAME",
            String.class,
            "Neither store nor match this variable. NAME may end in *.")
        .splitAtCommas()
        .passedToBuilder();
    repeated(
            "--ignore-args",
            "RULE",
            String.class,
            "Do not match these arguments, or the files that they name. RULE is a position from 0, a /REGEX/ to find in them, or a name such as --seed. A name also covers --seed=VALUE, and the next argument unless that starts with a dash.")
        .takingAnyWord()
        .passedToBuilder();
    flag("--ignore-stdin", "Let any input stand for the next recorded one.").passedToBuilder();
    repeated(
            "--stdin-matcher",
            "NAME",
            String.class,
            "Also accept input by this matcher: whitespace (it differs only in white space), json (it is the same JSON value), regex (you have edited the recorded line into a regex for it) or a plugin's name.")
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
            "Also record what the program does to this file or folder, which is read whole beforehand. Give it again on replay, to allow writing there.");
    repeated(
            "--ignore-files",
            "GLOB",
            String.class,
            "Neither record, match nor write these files and folders. GLOB is a shell pattern in which ** is any number of folders, relative to the call's folder or the project. Without a slash it means that name anywhere. '**' turns files off.")
        .passedToBuilder();
    repeated(
            "--match-files",
            "GLOB",
            String.class,
            "Also match these files, which the program finds by itself, such as '*.tf' or 'conf/**'.")
        .passedToBuilder();
    include(new SecretOptions());

    section("Delays and faults");
    latency =
        option(
            "--latency",
            "DELAY",
            String.class,
            "Delay each replayed answer by N or MIN,MAX milliseconds, or as 'recorded'. The echo is not delayed. A tape's own meta.latency wins. Default: none.");
    option("--speed", "FACTOR", Double.class, "Divide the delays of --latency recorded by this.")
        .passedToBuilder();
    option(
            "--error-rate",
            "PERCENT",
            Double.class,
            "Make this share of replayed answers fail, from 0 to 100. A fault is no miss, and is never recorded. A tape's own meta.errorRate wins.")
        .passedToBuilder();
    option(
            "--error-mode",
            "MODE",
            ErrorMode.class,
            "How an answer fails: the program exits before it (exit, the default) or after half of it (truncate).")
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

  /** Returns whether {@code --save-on-failure} was given. */
  public boolean savesOnFailure() {
    return saveOnFailure.value();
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
