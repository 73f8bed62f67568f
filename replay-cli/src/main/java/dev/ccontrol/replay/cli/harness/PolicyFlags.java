package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;

/** The flags that override a policy file. */
final class PolicyFlags extends OptionGroup {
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
      flag("--ack-unsafe-write", "Accept that the program can write to fs.allowed_write.");

  private final Arg<Boolean> strictWrite =
      flag("--strict-write", "Need that acknowledgement for the sandbox and for artifacts too.");

  PolicyFlags() {
    super("Policy");
  }

  /**
   * Applies the flags. One that loosens the policy drops the file's acknowledgement of that risk.
   */
  public Policy applyTo(Policy policy) {
    Policy.Builder changed = policy.toBuilder();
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
}
