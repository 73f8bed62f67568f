package dev.ccontrol.replay.cli.agent;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The text after {@code -javaagent:ccontrol-agent.jar=}, such as {@code
 * programs=git,make,scope=release}.
 */
final class AgentOptions {
  private static final List<String> KEYS = List.of("programs", "scope", "tapes", "plugins");

  private final Map<String, String> values = new HashMap<>();

  AgentOptions(String text) {
    for (String option : text.split(",(?=[^,=]*=)", -1)) {
      String[] pair = option.split("=", 2);
      if (pair.length < 2 || pair[1].isEmpty() || !KEYS.contains(pair[0])) {
        throw invalid(
            "has no option "
                + TerminalText.quote(pair.length < 2 || pair[1].isEmpty() ? option : pair[0]));
      }
      if (values.put(pair[0], pair[1]) != null) {
        throw invalid("was given " + pair[0] + " twice");
      }
    }
    if (!values.containsKey("programs")) {
      throw invalid("was given no programs");
    }
  }

  private static ReplayException invalid(String problem) {
    return new ReplayException(
        ErrorCode.E_CLI_INVALID_ARG,
        "the agent "
            + problem
            + ". Write -javaagent:ccontrol-agent.jar=programs=NAME[,NAME...][,scope=NAME][,tapes=DIR][,plugins=DIR]"
            + " and set the rest with CCONTROL_ variables.");
  }

  List<String> programs() {
    return List.of(requireNonNull(values.get("programs")).split(",", -1));
  }

  Optional<String> scope() {
    return Optional.ofNullable(values.get("scope"));
  }

  ReplayBuilder builder() {
    ReplayBuilder builder = Replay.builder().tapes();
    Optional.ofNullable(values.get("tapes")).ifPresent(builder::tapes);
    Optional.ofNullable(values.get("plugins")).map(Path::of).ifPresent(builder::plugins);
    return builder;
  }
}
