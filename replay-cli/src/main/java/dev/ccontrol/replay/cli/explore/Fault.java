package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

  /**
   * Other runtimes name it first, as "app.go:12", "at app.pl line 12" or "./app: line 12:". A
   * process id after the last form means that a shell reports the death of its child.
   */
  private static final Pattern FRAME =
      Pattern.compile(
          "[\\w-]{1,80}\\.[a-z]{1,5}:\\d+|at \\S+ line \\d+|[\\w.-]{1,80}: line \\d+:(?! +\\d+ )");

  /** Many faults end in the same line of a library, so its frames do not tell them apart. */
  private static final Pattern LIBRARY_FRAME = Pattern.compile("at java\\.base/|/lib/python");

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
    String place = place(text);
    boolean signalled =
        exit.signal() != null
            || FAULTS.stream().anyMatch(signal -> exit.code() == 128 + signal.number());
    if (!signalled) {
      ExitRequest asked = request.get();
      if (asked == ExitRequest.CONTROL_KEY || (asked == ExitRequest.COMMAND && place.isEmpty())) {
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
            place,
            place.isEmpty() && reply.addressesCursor()
                ? ""
                : String.join(
                    "\n",
                    lines.subList(Math.max(0, lines.size() - MAX_EVIDENCE_LINES), lines.size()))));
  }

  /** Returns the innermost line of the program's source that its last words name, or nothing. */
  private static String place(String text) {
    String own =
        text.lines().filter(LIBRARY_FRAME.asPredicate().negate()).collect(Collectors.joining("\n"));
    return PYTHON_FRAME
        .matcher(own)
        .results()
        .reduce((outer, inner) -> inner)
        .or(() -> FRAME.matcher(own).results().findFirst())
        .map(MatchResult::group)
        .orElse("");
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

  /** Returns whether another may be the same fault. */
  boolean resembles(Fault other) {
    return kind == other.kind && symptom.equals(other.symptom) && place.equals(other.place);
  }

  String headline() {
    return kind.name().toLowerCase(Locale.ROOT) + ": " + symptom;
  }
}
