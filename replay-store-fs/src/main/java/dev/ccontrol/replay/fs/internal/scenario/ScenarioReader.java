package dev.ccontrol.replay.fs.internal.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reads a scenario. Only the command, the steps and each step's action must be given. */
record ScenarioReader(Path file, FieldChecks checks) {
  Scenario scenario(JsonField root) {
    checks.knowing(root.required(), "scenario_version", "metadata", "run", "steps");
    JsonField metadata = checks.knowing(root.get("metadata"), "name", "description");
    RunSpec run = run(root.get("run").required());
    var steps = new ArrayList<Step>();
    for (JsonField step : root.get("steps").required().items()) {
      steps.add(step(step.required(), steps.size() + 1));
    }
    var scenario =
        new Scenario(
            metadata.get("name").textOr(String.valueOf(file.getFileName())),
            metadata.get("description").optional(JsonField::text).orElse(null),
            run,
            steps);
    return root.get("run")
        .get("files")
        .optional(files -> withFiles(scenario, files))
        .orElse(scenario);
  }

  private Scenario withFiles(Scenario scenario, JsonField files) {
    var fixtures = new HashMap<String, Scenario.Fixture>();
    for (JsonField each : files.members()) {
      fixtures.put(
          each.name(),
          each.is(Kind.OBJECT)
              ? new Scenario.Fixture.Copy(
                  file.toAbsolutePath()
                      .resolveSibling(checks.knowing(each, "path").get("path").path()))
              : new Scenario.Fixture.Text(each.spelling()));
    }
    try {
      return scenario.withFiles(fixtures);
    } catch (ReplayException e) {
      throw files.problem("cannot be used: " + e.detail());
    }
  }

  private RunSpec run(JsonField run) {
    checks.knowing(run, "command", "args", "cwd", "files", "initial_size", "policy");
    Path cwd = run.get("cwd").optional(JsonField::path).orElse(null);
    if (cwd != null && !cwd.isAbsolute()) {
      throw run.get("cwd").problem("must be an absolute path").as(ErrorCode.E_CLI_INVALID_ARG);
    }
    JsonField size = checks.knowing(run.get("initial_size"), "rows", "cols");
    Function<JsonField, Integer> cells = field -> field.between(1, RunSpec.MAX_SIZE);
    return new RunSpec(
        run.get("command").text(),
        run.get("args").list(JsonField::text),
        cwd,
        new TerminalSize(
            size.get("rows").optional(cells).orElse(TerminalSize.DEFAULT.rows()),
            size.get("cols").optional(cells).orElse(TerminalSize.DEFAULT.cols())),
        run.get("policy").optional(this::policy).orElse(Policy.DEFAULT));
  }

  private Policy policy(JsonField policy) {
    if (!policy.is(Kind.OBJECT)) {
      return policyFile(policy);
    }
    return policy.has("path") && !policy.has("policy_version")
        ? policyFile(checks.knowing(policy, "path").get("path"))
        : PolicyReader.policy(policy, checks);
  }

  private Policy policyFile(JsonField field) {
    Path named = field.path();
    Path found =
        Files.exists(named) && !Files.isDirectory(named) ? named : file.resolveSibling(named);
    if (!Files.exists(named) && !Files.exists(found)) {
      String why =
          named.isAbsolute()
              ? "does not exist"
              : "is neither in the working folder nor beside the scenario";
      throw field.problem("names " + named + ", which " + why).as(ErrorCode.E_IO);
    }
    checks.review().dependsOn(named);
    checks.review().dependsOn(found);
    return PolicyReader.policy(ScenarioFiles.document(found), checks);
  }

  private Step step(JsonField field, int number) {
    checks.knowing(field, "id", "name", "action", "assert", "timeout_ms", "retries");
    String id = canonical(field.get("id").textOr("step-" + number));
    Action action = ActionReader.action(field.get("action"), checks);
    List<Assertion> assertions =
        field.get("assert").list(each -> AssertionReader.assertion(each, file, checks));
    Step step = Step.of(id, action, assertions.toArray(Assertion[]::new));
    return step.withName(field.get("name").textOr(id))
        .withTimeout(field.get("timeout_ms").optional(JsonField::millis).orElse(step.timeout()))
        .withRetries(field.get("retries").indexOr(0));
  }

  /** Returns an id that is a UUID in lower case with hyphens, and any other id unchanged. */
  private static String canonical(String id) {
    String uuid =
        "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})";
    return id.length() >= 32 && id.matches(uuid)
        ? id.replaceFirst(uuid, "$1-$2-$3-$4-$5").toLowerCase(Locale.ROOT)
        : id;
  }
}
