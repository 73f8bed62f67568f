package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.spi.JsonFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import picocli.CommandLine.Command;

/** {@code ccontrol protocol-help}. */
@Command(
    header = "Describe the driver's protocol, for a person or an agent.",
    footer = {
      "  ccontrol protocol-help          a page to read",
      "  ccontrol protocol-help --json   the same, with the JSON Schemas"
    })
public final class ProtocolHelpCommand extends CliCommand {
  record Example(int protocolVersion, String requestId, Action action) {}

  record Versions(int protocol, int policy, int scenario, int snapshot, int runResult) {}

  record Code(int exitCode, String description) {}

  record Quickstart(
      String recommendedMode, String reason, List<String> steps, Policy minimalPolicy) {}

  record Help(
      int protocolVersion,
      Versions versions,
      Map<String, Object> commands,
      Map<String, Object> schemas,
      Map<String, Code> errorCodes,
      Map<String, Example> examples,
      Quickstart quickstart) {}

  private static final List<String> SCHEMAS =
      List.of("scenario", "policy", "run-result", "driver-request", "driver-response");
  private static final List<String> FIRST_STEPS =
      List.of(
          "Write a policy: ccontrol policy init -- /bin/cat > policy.json",
          "Start the driver: ccontrol driver --policy policy.json --keep-going -- /bin/cat",
          "Read the handshake, which is the first line of its stdout.",
          "Write one request a line to its stdin, and read one response for each; the screen is in observation.screen.lines.",
          "End with a terminate request, or close its stdin.");

  private final Arg<Boolean> json = flag("--json", "Print one JSON object.");

  ProtocolHelpCommand() {
    // Scripts pass this to every command. It changes nothing here.
    option("--color", "WHEN", ColorMode.class, "").hidden();
  }

  static Example request(String id, Action action) {
    return new Example(JsonFormat.PROTOCOL_VERSION, id, action);
  }

  @Override
  protected int run() {
    if (json.value()) {
      out().println(Adapters.json().compact(whole()));
      return 0;
    }
    out()
        .println(
            "ccontrol driver, protocol_version "
                + JsonFormat.PROTOCOL_VERSION
                + "\n\nQuick start:");
    FIRST_STEPS.forEach(step -> out().println("  " + step));
    out().println("\nCommands:");
    commands().forEach((name, usage) -> out().println("  " + usage));
    out()
        .println(
            "\nRequests (add timeout_ms to change the default of 5000 for a wait and 200 otherwise):");
    examples()
        .forEach(
            (name, request) ->
                out().println("  " + name + "\n    " + Adapters.json().compact(request)));
    out().println("\nExit codes:");
    for (ErrorCode code : ErrorCode.values()) {
      out().printf(Locale.ROOT, "  %2d %-28s %s%n", code.exitCode(), code, meaning(code));
    }
    return 0;
  }

  private static Help whole() {
    var schemas = new LinkedHashMap<String, Object>();
    SCHEMAS.forEach(
        name -> schemas.computeIfAbsent(name + ".schema.json", Adapters.json()::schema));
    var codes = new LinkedHashMap<String, Code>();
    for (ErrorCode code : ErrorCode.values()) {
      codes.put(code.name(), new Code(code.exitCode(), meaning(code)));
    }
    var commands = new LinkedHashMap<String, Object>();
    commands().forEach((name, usage) -> commands.put(name, Map.of("usage", usage)));
    return new Help(
        JsonFormat.PROTOCOL_VERSION,
        new Versions(
            JsonFormat.PROTOCOL_VERSION,
            Policy.VERSION,
            JsonFormat.SCENARIO_VERSION,
            JsonFormat.SNAPSHOT_VERSION,
            JsonFormat.RESULT_VERSION),
        commands,
        schemas,
        codes,
        examples(),
        new Quickstart(
            "driver",
            "Each action can be chosen after seeing the screen.",
            FIRST_STEPS,
            Policy.builder().allowExecutable(Path.of("/bin/cat")).build()));
  }

  private static Map<String, String> commands() {
    return new TreeMap<>(
        Map.of(
            "driver",
                "ccontrol driver --policy FILE [--keep-going] [--no-handshake] -- PROGRAM [ARG...]",
            "exec", "ccontrol exec --json --policy FILE -- PROGRAM [ARG...]",
            "run", "ccontrol run --json --scenario FILE"));
  }

  private static Map<String, Example> examples() {
    var actions = new LinkedHashMap<String, Action>();
    actions.put("type_text", Action.text("hello"));
    actions.put("press_key", Action.key("Enter"));
    actions.put("wait_for_text", Action.waitFor(Condition.screenContains("hello")));
    actions.put("wait_for_pattern", Action.waitFor(Condition.screenMatches("h.+o")));
    actions.put("wait_until_gone", Action.waitFor(Condition.notContains("Loading")));
    actions.put("wait_until_quiet", Action.waitFor(Condition.screenQuiet(Duration.ofMillis(100))));
    actions.put("click_text", Action.click(Target.text("hello")));
    actions.put(
        "click_cell",
        new MouseAction.Click(
            Target.cell(2, 10), MouseAction.Button.RIGHT, 2, Set.of(MouseAction.Modifier.CTRL)));
    actions.put("drag", Action.drag(Target.text("hello", 0), Target.cell(2, 10)));
    actions.put("scroll", Action.scroll(MouseAction.Direction.DOWN, 3));
    actions.put("hover", Action.hover(Target.text("hello")));
    actions.put("paste", Action.paste("two\nlines"));
    actions.put("focus", Action.focus(true));
    actions.put("resize", Action.resize(40, 120));
    actions.put("observe", Action.observe());
    actions.put("terminate", Action.terminate());
    var requests = new LinkedHashMap<String, Example>();
    actions.forEach(
        (name, action) -> requests.put(name, request(String.valueOf(requests.size() + 1), action)));
    return requests;
  }

  private static String meaning(ErrorCode code) {
    return switch (code) {
      case E_INTERNAL -> "A fault in ccontrol or a plugin.";
      case E_POLICY_DENIED -> "The policy forbids the run.";
      case E_SANDBOX_UNAVAILABLE -> "The sandbox is missing or cannot start.";
      case E_TIMEOUT -> "A wait or a budget ran out.";
      case E_ASSERTION_FAILED -> "An assertion did not hold, or is malformed.";
      case E_PROCESS_EXIT -> "The program ended too soon, or unsuccessfully under exec.";
      case E_TERMINAL_PARSE -> "Output was not UTF-8, under --strict-utf8.";
      case E_PROTOCOL_VERSION_MISMATCH -> "The request has another protocol_version.";
      case E_PROTOCOL -> "A request, scenario or policy is malformed.";
      case E_IO -> "A file or program could not be read, written or started.";
      case E_REPLAY_MISMATCH -> "The program no longer does what was recorded.";
      case E_CLI_INVALID_ARG -> "An option was used wrongly.";
      case E_TAPE_MISS -> "No tape has an answer, and the real program may not start.";
      case E_TAPE_INVALID -> "A tape is damaged.";
      case E_REDACTION -> "Secrets could not be masked.";
    };
  }
}
