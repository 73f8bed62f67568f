package dev.ccontrol.replay.cli.command;

import dev.ccontrol.replay.error.ErrorCode;
import java.util.LinkedHashMap;
import java.util.Map;

/** The variables, files and exit codes that the top help page and the man page list. */
public final class HelpTables {
  private HelpTables() {}

  /** Returns each table by its title. A table gives the meaning of each of its terms. */
  public static Map<String, Map<String, String>> all() {
    var tables = new LinkedHashMap<String, Map<String, String>>();
    tables.put("Environment", variables());
    tables.put("Files", files());
    tables.put("Exit status", exitCodes());
    return tables;
  }

  private static Map<String, String> variables() {
    var table = new LinkedHashMap<String, String>();
    table.put("CCONTROL_TAPES", "The default of --tapes.");
    table.put("CCONTROL_RECORD", "The default of --record.");
    table.put("CCONTROL_FALLBACK", "The default of --fallback.");
    table.put("CCONTROL_CATCH_UP", "The default of --catch-up.");
    table.put("CCONTROL_LATENCY", "The default of --latency.");
    table.put("CCONTROL_ERROR_RATE", "The default of --error-rate.");
    table.put("CCONTROL_SUMMARY", "The default of --summary.");
    table.put("CCONTROL_CONFIG", "The default of --config.");
    table.put("CCONTROL_USAGE", "The default of --usage.");
    table.put("CCONTROL_UPDATE", "If true, snapshots that no longer match are replaced.");
    table.put("CCONTROL_SCOPE", "Under `with`, the scope of the calls that have this variable.");
    table.put("CCONTROL_TAPE_KEY", "Encrypts tapes. Give 64 hex digits, or a long passphrase.");
    table.put("CCONTROL_SECRET_N", "For `tapes verify`, the value of a tape's secret number N.");
    table.put("CLAUDECONTROL_REDACT", "If 0, it does what --no-redact does.");
    table.put(
        "CI",
        "Unless it is empty, false or 0, `with` records nothing by default, and the config file cannot let the real program start.");
    table.put("JAVA_HOME", "The Java to use. Default: the one on the PATH.");
    table.put(
        "CCONTROL_JAVA_OPTS",
        "Options for that Java, split at spaces, such as -Xmx4g. JAVA_TOOL_OPTIONS and the like reach only the program.");
    table.put("NO_COLOR", "Turns off colour, unless --color asks for it.");
    table.put("BROWSER", "The command that opens an HTML page.");
    return table;
  }

  private static Map<String, String> files() {
    var table = new LinkedHashMap<String, String>();
    table.put(
        "~/.claude-control",
        "Holds config.json. Its object `replay` may have the keys tapes_path, record, fallback, catch_up, latency, error_rate and summary. Variables beat these, unless they are empty.");
    table.put(
        "~/.cache/ccontrol",
        "Holds indexes of tapes, and the class-data archive that the first run writes to make later starts faster. It may be deleted at any time. XDG_CACHE_HOME moves it.");
    table.put(
        "~/.local/state/ccontrol",
        "Holds partial tapes and the open sessions. XDG_STATE_HOME moves it.");
    return table;
  }

  private static Map<String, String> exitCodes() {
    var table = new LinkedHashMap<String, String>();
    table.put("0", "Success.");
    for (ErrorCode code : ErrorCode.values()) {
      table.put(String.valueOf(code.exitCode()), code + ": " + meaning(code));
    }
    table.put("126, 127", "The program is not executable, or was not found.");
    table.put(
        "any",
        "rec, play, proxy and with exit as the program did. The code on stderr tells ccontrol's own errors from that. If the program died of SIGHUP, SIGINT, SIGKILL, SIGPIPE, SIGALRM or SIGTERM, so do rec, play and proxy. Another signal gives 128 plus its number.");
    return table;
  }

  private static String meaning(ErrorCode code) {
    return switch (code) {
      case E_INTERNAL -> "ccontrol or a plugin has a fault, or too little memory.";
      case E_POLICY_DENIED -> "the policy forbids the run.";
      case E_SANDBOX_UNAVAILABLE -> "the sandbox is missing or cannot start.";
      case E_TIMEOUT -> "a wait or a budget ran out.";
      case E_ASSERTION_FAILED -> "an assertion did not hold, or is malformed.";
      case E_PROCESS_EXIT -> "the program ended too early, or failed under exec.";
      case E_TERMINAL_PARSE -> "the output is not UTF-8, under --strict-utf8.";
      case E_PROTOCOL_VERSION_MISMATCH -> "a driver's client speaks another version.";
      case E_PROTOCOL -> "a request, scenario or policy is malformed.";
      case E_IO ->
          "a file or store cannot be read or written, Java is missing, or the build failed.";
      case E_REPLAY_MISMATCH -> "the real program no longer does what was recorded.";
      case E_CLI_INVALID_ARG -> "an option, setting or plugin was used wrongly.";
      case E_TAPE_MISS -> "no tape has the answer, and the real program may not start.";
      case E_TAPE_INVALID -> "a tape is damaged, too new, or cannot be decrypted.";
      case E_REDACTION -> "secrets could not be masked, or a check found one.";
    };
  }
}
