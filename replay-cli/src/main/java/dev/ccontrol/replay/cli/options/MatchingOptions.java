package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.mode.MatchOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** What counts as the same launch and the same input. */
public final class MatchingOptions implements OptionGroup {
  @Option(
      names = "--tag",
      paramLabel = "TAG",
      description = "Put this tag on new tapes, and replay only tapes that have it.")
  private @Nullable String tag;

  @Option(
      names = "--match-order",
      paramLabel = "ORDER",
      description = "sequence (the default), or any for programs without state.")
  private @Nullable MatchOrder matchOrder;

  @Option(
      names = "--match-cwd",
      paramLabel = "MODE",
      description = "Compare the working folder: portable (the default), exact or ignore.")
  private @Nullable CwdMode matchCwd;

  @Option(
      names = "--allow-env",
      paramLabel = "NAME",
      split = ",",
      hideParamSyntax = true,
      description = "Store and match this inherited variable. NAME may end in *.")
  private List<String> allowEnv = new ArrayList<>();

  @Option(
      names = "--ignore-env",
      paramLabel = "NAME",
      split = ",",
      hideParamSyntax = true,
      description = "Neither store nor match this variable.")
  private List<String> ignoreEnv = new ArrayList<>();

  @Option(
      names = "--ignore-args",
      paramLabel = "RULE",
      parameterConsumer = AnyWord.class,
      description =
          "Do not match an argument: a position from 0, a name such as --seed with its value, or /REGEX/.")
  private List<String> ignoreArgs = new ArrayList<>();

  @Option(names = "--ignore-stdin", description = "Let any input stand for the next recorded one.")
  private boolean ignoreStdin;

  @Option(
      names = "--stdin-matcher",
      paramLabel = "NAME",
      split = ",",
      hideParamSyntax = true,
      description =
          "Also accept input by this matcher: whitespace, regex, json or a plugin's name.")
  private List<String> stdinMatchers = new ArrayList<>();

  @Option(
      names = "--state-hash",
      paramLabel = "TEXT",
      description = "Store this with each input, and replay an input only if it is the same.")
  private @Nullable String stateHash;

  @Option(
      names = "--attribute",
      paramLabel = "NAME=VALUE",
      description = "Hand a value to plugins.")
  private Map<String, String> attributes = new LinkedHashMap<>();

  @Option(
      names = "--require-complete",
      description = "Fail if recorded exchanges are left unplayed.")
  private boolean requireComplete;

  @Mixin private final NormalizeOptions normalize = new NormalizeOptions();

  @Override
  public String title() {
    return "Matching";
  }

  /** Applies the options that were given. */
  public void applyTo(ReplayBuilder builder) {
    if (tag != null) {
      builder.tag(tag);
    }
    if (matchOrder != null) {
      builder.matchOrder(matchOrder);
    }
    if (matchCwd != null) {
      builder.matchCwd(matchCwd);
    }
    String hash = stateHash;
    if (hash != null) {
      builder.stateHash(context -> hash);
    }
    builder
        .allowEnv(allowEnv.toArray(new String[0]))
        .ignoreEnv(ignoreEnv.toArray(new String[0]))
        .ignoreArgs(ignoreArgs.toArray(new String[0]))
        .ignoreStdin(ignoreStdin)
        .requireComplete(requireComplete);
    normalize.applyTo(builder);
    stdinMatchers.forEach(builder::stdinMatcher);
    attributes.forEach(builder::attribute);
  }

  /** Takes the next word even if it is also one of our options, as {@code --seed} is. */
  static final class AnyWord implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
      if (args.isEmpty()) {
        throw new ParameterException(command.commandLine(), "--ignore-args needs a RULE");
      }
      option.<List<String>>getValue().add(args.pop());
    }
  }
}
