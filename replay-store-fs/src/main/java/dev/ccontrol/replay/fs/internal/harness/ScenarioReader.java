package dev.ccontrol.replay.fs.internal.harness;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Locale;
import java.util.function.Function;

/** Reads a scenario. Only the command, the steps and each step's action must be given. */
final class ScenarioReader {
  private ScenarioReader() {}

  static Scenario scenario(Field root, String defaultName, Function<Field, Policy> policyFile) {
    root.required().knowing("scenario_version", "metadata", "run", "steps");
    Field metadata = root.get("metadata").knowing("name", "description");
    RunSpec run = run(root.get("run").required(), policyFile);
    var steps = new ArrayList<Step>();
    for (Field step : root.get("steps").required().list(Field::required)) {
      steps.add(step(step, steps.size() + 1));
    }
    return new Scenario(
        metadata.get("name").optional(Field::text).orElse(defaultName),
        metadata.get("description").optional(Field::text).orElse(null),
        run,
        steps);
  }

  private static RunSpec run(Field run, Function<Field, Policy> policyFile) {
    run.knowing("command", "args", "cwd", "initial_size", "policy");
    Path cwd = run.get("cwd").optional(Field::path).orElse(null);
    if (cwd != null && !cwd.isAbsolute()) {
      throw run.get("cwd").problem(ErrorCode.E_CLI_INVALID_ARG, "must be an absolute path");
    }
    Field size = run.get("initial_size").knowing("rows", "cols");
    Function<Field, Integer> cells = field -> field.between(1, RunSpec.MAX_SIZE);
    return new RunSpec(
        run.get("command").text(),
        run.get("args").list(Field::text),
        cwd,
        new TerminalSize(
            size.get("rows").optional(cells).orElse(TerminalSize.DEFAULT.rows()),
            size.get("cols").optional(cells).orElse(TerminalSize.DEFAULT.cols())),
        run.get("policy").optional(policy -> policy(policy, policyFile)).orElse(Policy.DENY_ALL));
  }

  private static Policy policy(Field policy, Function<Field, Policy> policyFile) {
    if (!policy.isObject()) {
      return policyFile.apply(policy);
    }
    boolean reference = policy.get("path").present() && !policy.get("policy_version").present();
    return reference
        ? policyFile.apply(policy.knowing("path").get("path"))
        : PolicyReader.policy(policy);
  }

  private static Step step(Field field, int number) {
    field.knowing("id", "name", "action", "assert", "timeout_ms", "retries");
    String id =
        field
            .get("id")
            .optional(Field::text)
            .map(ScenarioReader::canonical)
            .orElse("step-" + number);
    Step step =
        Step.of(
            id,
            ActionReader.action(field.get("action")),
            field.get("assert").list(AssertionReader::assertion).toArray(Assertion[]::new));
    return step.withName(field.get("name").optional(Field::text).orElse(id))
        .withTimeout(field.get("timeout_ms").optional(Field::millis).orElse(step.timeout()))
        .withRetries(field.get("retries").optional(Field::index).orElse(0));
  }

  /** Writes an id that is a UUID in lower case with hyphens. */
  private static String canonical(String id) {
    String uuid =
        "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})";
    return id.length() >= 32 && id.matches(uuid)
        ? id.replaceFirst(uuid, "$1-$2-$3-$4-$5").toLowerCase(Locale.ROOT)
        : id;
  }
}
