package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;
import java.util.EnumSet;
import java.util.List;
import java.util.TreeMap;

/** Reads a policy. Whatever is left out allows nothing. */
final class PolicyReader {
  /** The version before ours, which has the same shape. */
  private static final int COMPATIBLE_VERSION = 3;

  private PolicyReader() {}

  static Policy policy(Field root) {
    root.required()
        .knowing(
            "policy_version",
            "sandbox",
            "sandbox_unsafe_ack",
            "network",
            "network_unsafe_ack",
            "fs",
            "fs_write_unsafe_ack",
            "fs_strict_write",
            "exec",
            "env",
            "budgets",
            "artifacts",
            "replay");
    int version = root.get("policy_version").optional(Field::index).orElse(Policy.VERSION);
    var acknowledged = EnumSet.noneOf(Risk.class);
    for (Risk risk : Risk.values()) {
      if (root.get(PolicyJson.acknowledgement(risk)).flag()) {
        acknowledged.add(risk);
      }
    }
    Field fs = root.get("fs").knowing("allowed_read", "allowed_write", "working_dir");
    Field exec = root.get("exec").knowing("allowed_executables", "allow_shell");
    Field artifacts = root.get("artifacts").knowing("enabled", "dir", "overwrite");
    return new Policy(
        version == COMPATIBLE_VERSION ? Policy.VERSION : version,
        root.get("sandbox")
            .optional(field -> field.constant(Policy.Isolation.class))
            .orElse(Policy.DENY_ALL.isolation()),
        root.get("network")
            .optional(field -> field.oneOf(List.of("disabled", "enabled")).equals("enabled"))
            .orElse(false),
        acknowledged,
        new Policy.Fs(
            fs.get("allowed_read").list(Field::path),
            fs.get("allowed_write").list(Field::path),
            fs.get("working_dir").optional(Field::path).orElse(null),
            root.get("fs_strict_write").flag()),
        new Policy.Exec(
            exec.get("allowed_executables").list(Field::path), exec.get("allow_shell").flag()),
        env(root.get("env")),
        budgets(root.get("budgets")),
        new Policy.Artifacts(
            artifacts.get("enabled").flag(),
            artifacts.get("dir").optional(Field::path).orElse(null),
            artifacts.get("overwrite").flag()),
        comparison(root.get("replay")));
  }

  private static Policy.Env env(Field env) {
    env.knowing("allowlist", "set", "inherit");
    var set = new TreeMap<String, String>();
    for (String name : env.get("set").names()) {
      set.put(name, env.get("set").get(name).text());
    }
    return new Policy.Env(env.get("allowlist").list(Field::text), set, env.get("inherit").flag());
  }

  private static Budgets budgets(Field budgets) {
    budgets.knowing(
        "max_runtime_ms", "max_steps", "max_output_bytes", "max_snapshot_bytes", "max_wait_ms");
    Budgets usual = Budgets.DEFAULT;
    return new Budgets(
        budgets.get("max_runtime_ms").optional(Field::millis).orElse(usual.maxRuntime()),
        budgets.get("max_steps").optional(Field::count).orElse(usual.maxSteps()),
        budgets.get("max_output_bytes").optional(Field::count).orElse(usual.maxOutputBytes()),
        budgets.get("max_snapshot_bytes").optional(Field::count).orElse(usual.maxSnapshotBytes()),
        budgets.get("max_wait_ms").optional(Field::millis).orElse(usual.maxWait()));
  }

  private static Comparison comparison(Field replay) {
    replay.knowing("strict", "normalization_filters", "normalization_rules");
    return new Comparison(
        replay.get("strict").flag(),
        replay
            .get("normalization_filters")
            .optional(all -> all.list(each -> each.constant(Comparison.Filter.class)))
            .orElse(null),
        replay
            .get("normalization_rules")
            .optional(all -> all.list(PolicyReader::rule))
            .orElse(null));
  }

  private static Comparison.Rule rule(Field rule) {
    rule.knowing("target", "pattern", "replace", "terminated_by_harness");
    return new Comparison.Rule(
        rule.get("target").constant(Comparison.Target.class),
        rule.get("pattern").pattern(),
        rule.get("replace").text());
  }
}
