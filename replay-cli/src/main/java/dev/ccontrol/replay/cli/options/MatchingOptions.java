package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.mode.MatchOrder;
import java.util.List;
import java.util.Map;

/** What counts as the same launch and the same input. */
public final class MatchingOptions extends OptionGroup {
  private final Arg<String> tag =
      option(
          "--tag",
          "TAG",
          String.class,
          "Put this tag on new tapes, and replay only tapes that have it.");

  private final Arg<MatchOrder> matchOrder =
      option(
          "--match-order",
          "ORDER",
          MatchOrder.class,
          "sequence (the default), or any for programs without state.");

  private final Arg<CwdMode> matchCwd =
      option(
          "--match-cwd",
          "MODE",
          CwdMode.class,
          "Compare the working folder: portable (the default), exact or ignore.");

  private final Arg<List<String>> allowEnv =
      repeated(
              "--allow-env",
              "NAME",
              String.class,
              "Store and match this inherited variable. NAME may end in *.")
          .splitAtCommas();

  private final Arg<List<String>> ignoreEnv =
      repeated("--ignore-env", "NAME", String.class, "Neither store nor match this variable.")
          .splitAtCommas();

  private final Arg<List<String>> ignoreArgs =
      repeated(
              "--ignore-args",
              "RULE",
              String.class,
              "Do not match an argument: a position from 0, a name such as --seed with its value, or /REGEX/.")
          .takingAnyWord();

  private final Arg<Boolean> ignoreStdin =
      flag("--ignore-stdin", "Let any input stand for the next recorded one.");

  private final Arg<List<String>> stdinMatchers =
      repeated(
              "--stdin-matcher",
              "NAME",
              String.class,
              "Also accept input by this matcher: whitespace, regex, json or a plugin's name.")
          .splitAtCommas();

  private final Arg<String> stateHash =
      option(
          "--state-hash",
          "TEXT",
          String.class,
          "Store this with each input, and replay an input only if it is the same.");

  private final Arg<Map<String, String>> attributes =
      pairs("--attribute", "Hand a value to plugins.");

  private final Arg<Boolean> requireComplete =
      flag("--require-complete", "Fail if recorded exchanges are left unplayed.");

  private final NormalizeOptions normalize = include(new NormalizeOptions());

  /** Declares the options. */
  public MatchingOptions() {
    super("Matching");
  }

  /** Applies the options that were given. */
  public void applyTo(ReplayBuilder builder) {
    if (tag.given()) {
      builder.tag(tag.value());
    }
    if (matchOrder.given()) {
      builder.matchOrder(matchOrder.value());
    }
    if (matchCwd.given()) {
      builder.matchCwd(matchCwd.value());
    }
    if (stateHash.given()) {
      builder.stateHash(context -> stateHash.value());
    }
    builder
        .allowEnv(allowEnv.value().toArray(new String[0]))
        .ignoreEnv(ignoreEnv.value().toArray(new String[0]))
        .ignoreArgs(ignoreArgs.value().toArray(new String[0]))
        .ignoreStdin(ignoreStdin.value())
        .requireComplete(requireComplete.value());
    normalize.applyTo(builder);
    stdinMatchers.value().forEach(builder::stdinMatcher);
    attributes.value().forEach(builder::attribute);
  }
}
