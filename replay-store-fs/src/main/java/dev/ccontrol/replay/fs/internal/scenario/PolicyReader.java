package dev.ccontrol.replay.fs.internal.scenario;

import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.writer.PolicyJson;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Comparison;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;
import java.util.EnumSet;
import java.util.List;
import java.util.TreeMap;

/** Reads a policy. Whatever is left out allows nothing. */
public final class PolicyReader {
  /** The previous version, whose files read the same way. */
  private static final int COMPATIBLE_VERSION = 3;

  private PolicyReader() {}

  static Policy policy(JsonField root, FieldChecks checks) {
    checks.knowing(
        root.required(),
        "policy_version",
        "automatic",
        "disposable",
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
    int version = root.get("policy_version").indexOr(Policy.VERSION);
    var acknowledged = EnumSet.noneOf(Risk.class);
    for (Risk risk : Risk.values()) {
      if (root.get(PolicyJson.acknowledgement(risk)).flag()) {
        acknowledged.add(risk);
      }
    }
    JsonField fs = checks.knowing(root.get("fs"), "allowed_read", "allowed_write", "working_dir");
    JsonField exec = checks.knowing(root.get("exec"), "allowed_executables", "allow_shell");
    JsonField artifacts = checks.knowing(root.get("artifacts"), "enabled", "dir", "overwrite");
    return new Policy(
        version == COMPATIBLE_VERSION ? Policy.VERSION : version,
        root.get("automatic").flag(),
        root.get("disposable").flag(),
        root.get("sandbox")
            .optional(field -> field.constant(Policy.Isolation.class))
            .orElse(Policy.DENY_ALL.isolation()),
        root.get("network")
            .optional(field -> field.oneOf(List.of("disabled", "enabled")).equals("enabled"))
            .orElse(false),
        acknowledged,
        new Policy.Fs(
            fs.get("allowed_read").list(JsonField::path),
            fs.get("allowed_write").list(JsonField::path),
            fs.get("working_dir").optional(JsonField::path).orElse(null),
            root.get("fs_strict_write").flag()),
        new Policy.Exec(
            exec.get("allowed_executables").list(JsonField::path), exec.get("allow_shell").flag()),
        env(root.get("env"), checks),
        budgets(root.get("budgets"), checks),
        new Policy.Artifacts(
            artifacts.get("enabled").flag(),
            artifacts.get("dir").optional(JsonField::path).orElse(null),
            artifacts.get("overwrite").flag()),
        comparison(root.get("replay"), checks));
  }

  private static Policy.Env env(JsonField env, FieldChecks checks) {
    checks.knowing(env, "allowlist", "set", "inherit");
    var set = new TreeMap<String, String>();
    env.get("set").members().forEach(variable -> set.put(variable.name(), variable.text()));
    return new Policy.Env(
        env.get("allowlist").list(JsonField::text), set, env.get("inherit").flag());
  }

  private static Budgets budgets(JsonField budgets, FieldChecks checks) {
    checks.knowing(
        budgets,
        "max_runtime_ms",
        "max_steps",
        "max_output_bytes",
        "max_snapshot_bytes",
        "max_wait_ms");
    Budgets usual = Budgets.DEFAULT;
    return new Budgets(
        budgets.get("max_runtime_ms").optional(JsonField::millis).orElse(usual.maxRuntime()),
        budgets.get("max_steps").countOr(usual.maxSteps()),
        budgets.get("max_output_bytes").countOr(usual.maxOutputBytes()),
        budgets.get("max_snapshot_bytes").countOr(usual.maxSnapshotBytes()),
        budgets.get("max_wait_ms").optional(JsonField::millis).orElse(usual.maxWait()));
  }

  private static Comparison comparison(JsonField replay, FieldChecks checks) {
    checks.knowing(replay, "strict", "normalization_filters", "normalization_rules");
    return new Comparison(
        replay.get("strict").flag(),
        replay
            .get("normalization_filters")
            .optional(all -> all.list(each -> each.constant(Comparison.Filter.class)))
            .orElse(null),
        replay
            .get("normalization_rules")
            .optional(all -> all.list(each -> checkedRule(each, checks)))
            .orElse(null));
  }

  private static Comparison.Rule checkedRule(JsonField rule, FieldChecks checks) {
    checks.knowing(rule, "target", "pattern", "replace", "terminated_by_harness");
    checks.pattern(rule.get("pattern"));
    return rule(rule);
  }

  /** Reads a normalization rule without checking its pattern. */
  public static Comparison.Rule rule(JsonField rule) {
    return new Comparison.Rule(
        rule.get("target").constant(Comparison.Target.class),
        rule.get("pattern").text(),
        rule.get("replace").text());
  }
}
