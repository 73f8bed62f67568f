package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The flags that widen the default policy, or override a policy file. */
public final class PolicyFlags extends OptionGroup {
  private final Arg<List<Path>> readable =
      repeated(
          "--allow-read", "PATH", Path.class, "Also let the program read this file or folder.");
  private final Arg<List<Path>> writable =
      repeated(
          "--allow-write",
          "PATH",
          Path.class,
          "Also let it read and change this file or folder, which must exist.");
  private final @Nullable Arg<List<String>> variables;
  private final Arg<Long> maxRuntime =
      option(
          "--max-runtime",
          "SECONDS",
          Long.class,
          "Stop it after this long. Default: 60, or no limit for a session.");
  private final Arg<Long> maxOutput =
      option(
          "--max-output",
          "MIB",
          Long.class,
          "Stop it after this much output. Default: 8, or 64 for a session.");
  private final Arg<Boolean> noSandbox =
      flag(
          "--no-sandbox",
          "Run unconfined. Needs --ack-unsafe-sandbox, and the network's acknowledgement.");

  private final Arg<Boolean> ackSandbox =
      flag("--ack-unsafe-sandbox", "Accept running without the sandbox.");

  private final Arg<Boolean> network =
      flag("--enable-network", "Allow the network. Needs --ack-unsafe-network.");

  private final Arg<Boolean> ackNetwork =
      flag("--ack-unsafe-network", "Accept that the program can reach the network.");

  private final Arg<Boolean> ackWrite =
      flag("--ack-unsafe-write", "Accept that the program can write where its policy allows.");

  private final Arg<Boolean> strictWrite =
      flag("--strict-write", "Need that acknowledgement for the sandbox and for artifacts too.");

  public PolicyFlags() {
    this("Sandbox", true);
  }

  /** Leaves out {@code --env} for a command that has its own. */
  public PolicyFlags(String title, boolean withEnv) {
    super(title);
    variables =
        withEnv
            ? repeated(
                "--env",
                "NAME[=VALUE]",
                String.class,
                "Give it a variable, which tapes store and match; or, without a value, pass yours on unmatched.")
            : null;
  }

  /**
   * Applies the flags. One that loosens the policy drops the file's acknowledgement of that risk.
   */
  public Policy applyTo(Policy policy) {
    Policy.Builder changed = policy.toBuilder();
    readable.value().forEach(path -> changed.allowRead(path.toAbsolutePath().normalize()));
    writable
        .value()
        .forEach(
            path -> changed.allowWrite(path.toAbsolutePath().normalize()).acknowledge(Risk.WRITE));
    if (variables != null) {
      variables.value().forEach(variable -> giveVariable(changed, variable));
    }
    Budgets budgets = policy.budgets();
    if (maxRuntime.given()) {
      budgets =
          budgets.withMaxRuntime(
              Duration.ofSeconds(Math.min(maxRuntime.value(), Integer.MAX_VALUE)));
    }
    if (maxOutput.given()) {
      budgets = budgets.withMaxOutputBytes(Math.min(maxOutput.value(), Integer.MAX_VALUE) << 20);
    }
    changed.budgets(budgets);
    if (noSandbox.value()) {
      changed.isolation(Policy.Isolation.NONE).revoke(Risk.NO_SANDBOX);
    }
    if (network.value()) {
      changed.network(true).revoke(Risk.NETWORK);
    }
    if (ackSandbox.value()) {
      changed.acknowledge(Risk.NO_SANDBOX);
    }
    if (ackNetwork.value()) {
      changed.acknowledge(Risk.NETWORK);
    }
    if (ackWrite.value()) {
      changed.acknowledge(Risk.WRITE);
    }
    return changed.strictWrite(strictWrite.value() || policy.fs().strictWrite()).build();
  }

  private static void giveVariable(Policy.Builder policy, String variable) {
    int equals = variable.indexOf('=');
    if (equals == 0 || variable.isEmpty()) {
      throw misuse("--env needs NAME or NAME=VALUE");
    }
    if (equals < 0) {
      policy.inheritEnv(variable);
    } else {
      policy.setEnv(variable.substring(0, equals), variable.substring(equals + 1));
    }
  }
}
