package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.scenario.Action;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Something that went wrong in a program.
 *
 * @param symptom how it showed: the way that the program ended, or the text that matched
 * @param place what tells it from other faults with no need to look at the input, such as the line
 *     that a traceback names; or empty
 * @param evidence the program's last words
 */
record Fault(Kind kind, String symptom, String place, String evidence) {
  enum Kind {
    CRASH,
    HANG,
    PATTERN
  }

  static final Fault HANG = new Fault(Kind.HANG, "it does not read its input again", "", "");

  /** The signals by which programs end when they are asked to. */
  private static final Set<Signal> REQUESTS =
      EnumSet.of(Signal.HUP, Signal.INT, Signal.QUIT, Signal.TERM);

  /** The signals that a shell, or an older kernel's sandbox, turns into an exit code. */
  private static final Set<Signal> FAULTS =
      EnumSet.of(
          Signal.ILL,
          Signal.TRAP,
          Signal.ABRT,
          Signal.BUS,
          Signal.FPE,
          Signal.KILL,
          Signal.SEGV,
          Signal.SYS);

  /** Python names the innermost frame last. */
  private static final Pattern PYTHON_FRAME = Pattern.compile("File \"[^\"\\n]*\", line \\d+");

  /** Other runtimes name it first, as "app.go:12", "./app: line 12:" or "at app.pl line 12". */
  private static final Pattern FRAME =
      Pattern.compile("\\w\\.[a-z]{1,5}:\\d+|\\S: line \\d+:|\\w: \\d+: | at \\S+ line \\d+");

  private static final Pattern TRACE = Pattern.compile("Traceback|Exception|panic|Sanitizer");
  private static final Pattern ERROR_TYPE = Pattern.compile("\\b[A-Z]\\w*(Error|Exception)\\b");

  private static final int MAX_EVIDENCE_LINES = 6;
  private static final int MAX_SEARCHED_CHARS = 20_000;

  /**
   * Returns the crash, if the program died of a signal or ended with an exit code other than 0.
   *
   * @param request tells whether it was asked to end, and is called only if that matters
   */
  static Optional<Fault> crash(Reply reply, Supplier<ExitRequest> request) {
    ExitStatus exit = reply.exit();
    if (exit == null
        || exit.success()
        || REQUESTS.stream().anyMatch(signal -> exit.code() == 128 + signal.number())) {
      return Optional.empty();
    }
    String text = reply.text().substring(Math.max(0, reply.text().length() - MAX_SEARCHED_CHARS));
    String place =
        last(PYTHON_FRAME, text)
            .or(
                () ->
                    FRAME.matcher(text).results().findFirst().map(frame -> wordAround(text, frame)))
            .orElse("");
    boolean signalled =
        exit.signal() != null
            || FAULTS.stream().anyMatch(signal -> exit.code() == 128 + signal.number());
    if (!signalled) {
      ExitRequest asked = request.get();
      if (asked == ExitRequest.CONTROL_KEY
          || (asked == ExitRequest.COMMAND && !TRACE.matcher(text).find())) {
        return Optional.empty();
      }
    }
    boolean killed = exit.code() == 128 + Signal.KILL.number();
    List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
    return Optional.of(
        new Fault(
            Kind.CRASH,
            exit
                + (killed
                    ? ", as when it takes more processes, memory or files than the sandbox allows"
                    : ""),
            // A shell names the line that started the program which died, whatever that died of.
            place.isEmpty() || (signalled && place.endsWith(":"))
                ? ""
                : place + " " + last(ERROR_TYPE, text).orElse(""),
            place.isEmpty() && reply.addressesCursor()
                ? ""
                : String.join(
                    "\n",
                    lines.subList(Math.max(0, lines.size() - MAX_EVIDENCE_LINES), lines.size()))));
  }

  private static String wordAround(String text, MatchResult match) {
    return text.substring(
            Math.max(text.lastIndexOf(' ', match.start()), text.lastIndexOf('\n', match.start()))
                + 1,
            match.end())
        .strip();
  }

  private static Optional<String> last(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .reduce((earlier, later) -> later);
  }

  /** Returns the first of the user's patterns that the reply shows. Each pattern is one fault. */
  static Optional<Fault> match(Reply reply, List<Pattern> patterns) {
    for (Pattern pattern : patterns) {
      for (String text : List.of(reply.text(), reply.shown())) {
        Optional<String> found =
            pattern
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(each -> !each.isEmpty())
                .findFirst();
        if (found.isPresent()) {
          return Optional.of(
              new Fault(Kind.PATTERN, "/" + pattern + "/", pattern.pattern(), found.get()));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Returns whether this is only a command's way to refuse its argument: the exit code 1, after a
   * message that names the command and no source line. sqlite3 answers a wrong ".nonce" so.
   */
  boolean isRefusalOf(Action input) {
    return symptom.equals(ExitStatus.exited(1).toString())
        && place.isEmpty()
        && !input.equals(Inputs.withoutArguments(input))
        && evidence.contains(Inputs.command(input).replaceFirst("^\\W(?=\\w)", ""));
  }

  /** Returns whether another may be the same fault. */
  boolean resembles(Fault other) {
    return kind == other.kind && symptom.equals(other.symptom) && place.equals(other.place);
  }

  String headline() {
    return kind.name().toLowerCase(Locale.ROOT) + ": " + symptom;
  }
}
