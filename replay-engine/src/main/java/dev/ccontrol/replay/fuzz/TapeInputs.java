package dev.ccontrol.replay.fuzz;

import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the inputs on a tape into actions. Signals are left out. */
final class TapeInputs {
  /** One escape sequence, or one character other than Ctrl+S, Ctrl+Z and Ctrl+\. */
  private static final Pattern KEY = Pattern.compile("\\e(?:\\[[ -?]*[@-~]|O.)|[^\\x13\\x1a\\x1c]");

  private static final int MAX_INPUTS = 1000;

  private TapeInputs() {}

  static List<Action> of(Tape tape) {
    boolean piped = tape.meta().kind() == TapeKind.PIPES;
    return tape.exchanges().stream()
        .flatMap(exchange -> actions(exchange.input(), piped))
        .limit(MAX_INPUTS)
        .toList();
  }

  private static Stream<Action> actions(@Nullable Input input, boolean piped) {
    if (input instanceof Input.Line line) {
      return Stream.of(InputGenerator.line(line.text()));
    } else if (input instanceof Input.Raw raw && piped) {
      // A terminal would act on the control characters that a pipe passed on.
      return raw.data()
          .text()
          .lines()
          .map(line -> InputGenerator.line(line.replaceAll("\\p{Cc}", " ")));
    } else if (input instanceof Input.Raw raw) {
      return KEY.matcher(raw.data().text()).results().map(MatchResult::group).map(TapeInputs::key);
    } else if (input instanceof Input.Resize resize) {
      int most = Action.Resize.MAX_SIZE;
      return Stream.of(
          Action.resize(
              Math.min(resize.size().rows(), most), Math.min(resize.size().cols(), most)));
    }
    return input instanceof Input.Eof ? Stream.of(Action.key("Ctrl+D")) : Stream.empty();
  }

  private static Action key(String sent) {
    return switch (sent) {
      case "\r", "\n" -> Action.key("Enter");
      case "\033" -> Action.key("Escape");
      case "\003" -> Action.key("Ctrl+C");
      case "\004" -> Action.key("Ctrl+D");
      case " " -> Action.key("Space");
      default -> Character.isISOControl(sent.charAt(0)) ? Action.text(sent) : Action.key(sent);
    };
  }
}
