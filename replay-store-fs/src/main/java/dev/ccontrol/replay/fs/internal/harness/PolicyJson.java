package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;
import java.util.List;

/** Writes policies, with every field. */
public final class PolicyJson {
  private PolicyJson() {}

  /** Returns a policy as its file has it. */
  public static Json policy(Policy policy) {
    Policy.Fs fs = policy.fs();
    Policy.Env env = policy.env();
    Policy.Artifacts artifacts = policy.artifacts();
    return Json.object()
        .with("policy_version", policy.version())
        .with("sandbox", Json.name(policy.isolation()))
        .with(acknowledgement(Risk.NO_SANDBOX), policy.accepts(Risk.NO_SANDBOX))
        .with("network", policy.network() ? "enabled" : "disabled")
        .with(acknowledgement(Risk.NETWORK), policy.accepts(Risk.NETWORK))
        .with(
            "fs",
            Json.object()
                .with("allowed_read", fs.allowedRead())
                .with("allowed_write", fs.allowedWrite())
                .with("working_dir", fs.workingDir()))
        .with(acknowledgement(Risk.WRITE), policy.accepts(Risk.WRITE))
        .with("fs_strict_write", fs.strictWrite())
        .with(
            "exec",
            Json.object()
                .with("allowed_executables", policy.exec().allowedExecutables())
                .with("allow_shell", policy.exec().allowShell()))
        .with(
            "env",
            Json.object()
                .with("allowlist", env.allowlist())
                .with("set", env.set())
                .with("inherit", env.inherit()))
        .with("budgets", budgets(policy.budgets()))
        .with(
            "artifacts",
            Json.object()
                .with("enabled", artifacts.enabled())
                .with("dir", artifacts.dir())
                .with("overwrite", artifacts.overwrite()))
        .with("replay", comparison(policy.comparison()));
  }

  static String acknowledgement(Risk risk) {
    return switch (risk) {
      case NO_SANDBOX -> "sandbox_unsafe_ack";
      case NETWORK -> "network_unsafe_ack";
      case WRITE -> "fs_write_unsafe_ack";
    };
  }

  static Json budgets(Budgets budgets) {
    return Json.object()
        .with("max_runtime_ms", budgets.maxRuntime())
        .with("max_steps", budgets.maxSteps())
        .with("max_output_bytes", budgets.maxOutputBytes())
        .with("max_snapshot_bytes", budgets.maxSnapshotBytes())
        .with("max_wait_ms", budgets.maxWait());
  }

  private static Json comparison(Comparison comparison) {
    List<Comparison.Filter> filters = comparison.filters();
    List<Comparison.Rule> rules = comparison.rules();
    return Json.object()
        .with("strict", comparison.strict())
        .with(
            "normalization_filters",
            filters == null ? null : filters.stream().map(Json::name).toList())
        .with(
            "normalization_rules",
            rules == null ? null : rules.stream().map(PolicyJson::rule).toList());
  }

  /** Returns a normalization rule. Its last field is part of the format and means nothing. */
  public static Json rule(Comparison.Rule rule) {
    return Json.object()
        .with("target", Json.name(rule.target()))
        .with("pattern", rule.pattern())
        .with("replace", rule.replace())
        .with("terminated_by_harness", false);
  }
}
