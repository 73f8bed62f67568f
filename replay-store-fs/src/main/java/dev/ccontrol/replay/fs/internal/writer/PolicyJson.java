package dev.ccontrol.replay.fs.internal.writer;

import static dev.ccontrol.replay.fs.internal.writer.JsonObject.object;

import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;

/** Writes policies, with every field. */
public final class PolicyJson {
  private PolicyJson() {}

  static JsonObject policy(Policy policy) {
    Policy.Fs fs = policy.fs();

    JsonObject json = object().put("policy_version", policy.version());
    if (policy.automatic()) {
      // Left out otherwise, since ptybox's schema knows neither field.
      json.put(policy.disposable() ? "disposable" : "automatic", true);
    }
    return json.put("sandbox", policy.isolation())
        .put(acknowledgement(Risk.NO_SANDBOX), policy.accepts(Risk.NO_SANDBOX))
        .put("network", policy.network() ? "enabled" : "disabled")
        .put(acknowledgement(Risk.NETWORK), policy.accepts(Risk.NETWORK))
        .put(
            "fs",
            object()
                .put("allowed_read", fs.allowedRead())
                .put("allowed_write", fs.allowedWrite())
                .put("working_dir", fs.workingDir()))
        .put(acknowledgement(Risk.WRITE), policy.accepts(Risk.WRITE))
        .put("fs_strict_write", fs.strictWrite())
        .put("exec", policy.exec())
        .put("env", policy.env())
        .put("budgets", policy.budgets())
        .put("artifacts", policy.artifacts())
        .put("replay", comparison(policy.comparison()));
  }

  /** Returns the name of the field that acknowledges a risk. */
  public static String acknowledgement(Risk risk) {
    return switch (risk) {
      case NO_SANDBOX -> "sandbox_unsafe_ack";
      case NETWORK -> "network_unsafe_ack";
      case WRITE -> "fs_write_unsafe_ack";
    };
  }

  private static JsonObject comparison(Comparison comparison) {

    return object()
        .put("strict", comparison.strict())
        .put("normalization_filters", comparison.filters())
        .put("normalization_rules", comparison.rules());
  }

  /** The last field has no meaning, but the format requires it. */
  static JsonObject rule(Comparison.Rule rule) {
    return JsonObject.of(rule).put("terminated_by_harness", false);
  }
}
