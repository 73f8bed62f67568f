package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.options.ReplayOptions;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunSpec;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** What {@code exec}, {@code run} and {@code driver} share: a policy, tapes and artifacts. */
public abstract class PolicyRunCommand extends ResultCommand {
  record Explanation(boolean allowed, List<RunError> errors) {}

  private final Arg<Path> policyFile =
      option(
          "--policy",
          "FILE",
          Path.class,
          "Allow just what this file says; 'ccontrol policy init' writes one. Default: the program may use the working folder, and no network.");

  private final Arg<Boolean> explain =
      flag(
          "--explain-policy",
          "Run nothing; list why the run would be refused. Exits with 0 either way.");

  private final Arg<Path> artifacts =
      option(
          "--artifacts",
          "DIR",
          Path.class,
          "The folder for the run's evidence, instead of the policy's. With a policy, give an absolute path.");

  private final Arg<Boolean> overwrite =
      flag("--overwrite", "Let the folder of --artifacts exist already.");

  private final PolicyFlags flags = include(new PolicyFlags());

  protected PolicyRunCommand() {
    flag("--strict-utf8", "Fail with E_TERMINAL_PARSE on output that is not UTF-8.")
        .passedToBuilder();
    include(new ReplayOptions());
  }

  @Override
  protected void configure(ReplayBuilder builder, PrintWriter err) {
    builder.sharesTapes(true);
  }

  protected final boolean explains() {
    return explain.value();
  }

  /** Returns the policy of {@code --policy}, or else the given one, with the flags applied. */
  protected final Policy policy(Replay replay, Policy otherwise) {
    return flags.applyTo(policyFile.given() ? replay.loadPolicy(policyFile.value()) : otherwise);
  }

  /** A policy that lists its paths refuses a relative artifacts folder, as ptybox's does. */
  protected final RunOptions runOptions(Policy policy) {
    if (!artifacts.given()) {
      return RunOptions.DEFAULT;
    }
    Path folder = policy.automatic() ? artifacts.value().toAbsolutePath() : artifacts.value();
    return RunOptions.DEFAULT.withArtifacts(folder, overwrite.value());
  }

  protected final int explain(Replay replay, RunSpec run) {
    return explain(replay.explainPolicy(run));
  }

  protected final int explain(List<RunError> denials) {
    if (json()) {
      print(new Explanation(denials.isEmpty(), denials));
    } else {
      out().println("policy: " + (denials.isEmpty() ? "allowed" : "denied"));
      denials.forEach(denial -> out().println(" - " + denial.code() + ": " + denial.message()));
    }
    return 0;
  }
}
