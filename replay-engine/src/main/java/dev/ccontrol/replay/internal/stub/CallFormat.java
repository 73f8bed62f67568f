package dev.ccontrol.replay.internal.stub;

import static java.util.stream.Collectors.joining;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes a logged call on one line. The JSON is made here, since a test may ask for it between two
 * calls, and loading a JSON library would take longer than the test.
 */
final class CallFormat {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./-]+");

  private CallFormat() {}

  static String commandLine(String program, List<String> args) {
    return Stream.concat(Stream.of(program), args.stream())
        .map(CallFormat::shellWord)
        .collect(joining(" "));
  }

  private static String shellWord(String word) {
    if (PLAIN_WORD.matcher(word.replace("***", "_")).matches()) {
      return word;
    }
    String visible = TerminalText.visible(word);
    return visible.equals(word.replace("\\", "\\\\"))
        ? "'" + word.replace("'", "'\\''") + "'"
        : "$'" + visible.replace("'", "\\'") + "'";
  }

  static String json(LoggedCall call, LogMasker.Masked masked) {
    var json = new StringJoiner(",", "{", "}");
    json.add("\"scope\":" + (masked.scope() == null ? "null" : string(masked.scope())));
    json.add("\"program\":" + string(call.program()));
    json.add(
        masked.args().stream().map(CallFormat::string).collect(joining(",", "\"args\":[", "]")));
    json.add("\"cwd\":" + string(masked.cwd()));
    json.add(
        masked.env().entrySet().stream()
            .map(variable -> string(variable.getKey()) + ":" + string(variable.getValue()))
            .collect(joining(",", "\"env\":{", "}")));
    Bytes input = call.inputTruncated() ? wholeLines(masked.input()) : masked.input();
    json.add(
        input.isUtf8()
            ? "\"input\":" + string(input.text())
            : "\"inputBase64\":" + string(Base64.getEncoder().encodeToString(input.toArray())));
    if (call.inputTruncated()) {
      json.add("\"inputTruncated\":true");
    }
    json.add("\"exit\":" + call.exit().map(ExitStatus::code).orElse(null));
    call.exit()
        .map(ExitStatus::signal)
        .ifPresent(signal -> json.add("\"signal\":" + string(signal.name())));
    json.add("\"source\":" + string(call.source().name().toLowerCase(Locale.ROOT)));
    return json.toString();
  }

  /** A line that was cut could end in half a secret, which nothing recognizes. */
  private static Bytes wholeLines(Bytes input) {
    return input.slice(0, input.latin1().lastIndexOf('\n') + 1);
  }

  /** Quotes as RFC 8259, section 7, says. */
  private static String string(String text) {
    var quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                quoted.append('\\').append((char) c);
              } else if (c == '\n') {
                quoted.append("\\n");
              } else if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
              } else {
                quoted.appendCodePoint(c);
              }
            });
    return quoted.append('"').toString();
  }
}
