package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;
import picocli.CommandLine.Option;

/** The flags that override a policy file. */
public final class PolicyFlags implements OptionGroup {
  @Option(
      names = "--no-sandbox",
      description =
          "Run unconfined. Needs --ack-unsafe-sandbox, and the network's acknowledgement.")
  private boolean noSandbox;

  @Option(names = "--ack-unsafe-sandbox", description = "Accept running without the sandbox.")
  private boolean ackSandbox;

  @Option(
      names = "--enable-network",
      description = "Allow the network. Needs --ack-unsafe-network.")
  private boolean network;

  @Option(
      names = "--ack-unsafe-network",
      description = "Accept that the program can reach the network.")
  private boolean ackNetwork;

  @Option(
      names = "--ack-unsafe-write",
      description = "Accept that the program can write to fs.allowed_write.")
  private boolean ackWrite;

  @Option(
      names = "--strict-write",
      description = "Need that acknowledgement for the sandbox and for artifacts too.")
  private boolean strictWrite;

  @Override
  public String title() {
    return "Policy";
  }

  /**
   * Applies the flags. One that loosens the policy drops the file's acknowledgement of that risk.
   */
  public Policy applyTo(Policy policy) {
    Policy.Builder changed = policy.toBuilder();
    if (noSandbox) {
      changed.isolation(Policy.Isolation.NONE).revoke(Risk.NO_SANDBOX);
    }
    if (network) {
      changed.network(true).revoke(Risk.NETWORK);
    }
    if (ackSandbox) {
      changed.acknowledge(Risk.NO_SANDBOX);
    }
    if (ackNetwork) {
      changed.acknowledge(Risk.NETWORK);
    }
    if (ackWrite) {
      changed.acknowledge(Risk.WRITE);
    }
    return changed.strictWrite(strictWrite || policy.fs().strictWrite()).build();
  }
}
