package dev.ccontrol.replay.shim;

import static java.util.stream.Collectors.joining;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.stub.Stub;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.OsText;
import dev.ccontrol.replay.text.TerminalText;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one {@code ccontrol stub} or {@code ccontrol calls}. The launcher hands these to a
 * shim, so that they start no JVM and get their scope as any call does. The CLI declares the same
 * options for its help and completions.
 */
final class TestCommands {
  /** The program name in such a request. No shimmed program has it, since it holds a slash. */
  static final String PROGRAM = "/ccontrol";

  private static final Pattern DURATION =
      Pattern.compile("(\\d{1,9})|(\\d{1,9}(?:\\.\\d+)?)(ms|s|m|h)");
  private static final Map<String, Integer> UNIT_MILLIS =
      Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);

  private static final Set<String> ENDINGS =
      Set.of("--exit", "--signal", "--hang", "--not-installed");

  private final Replay scope;
  private final Set<String> shimmed;
  private final Deque<Bytes> words;
  private final String command;

  /** For each option of {@code stub}: takes its value, and returns what it does to the stub. */
  private final Map<String, Supplier<Consumer<Stub>>> stubOptions =
      Map.of(
          "--stdout", () -> with(Stub::stdout, value()),
          "--stderr", () -> with(Stub::stderr, value()),
          "--exit", () -> with(Stub::exit, number()),
          "--signal", () -> with(Stub::killedBy, signal()),
          "--delay", () -> with(Stub::delay, duration()),
          "--times", () -> with(Stub::times, number()),
          "--file", this::file,
          "--hang", () -> Stub::hang,
          "--not-installed", () -> Stub::notInstalled,
          "--read-stdin", () -> Stub::readStdin);

  /** The name of the last option that was read, which may be {@code --}; empty before any. */
  private String option = "";

  /** What followed the {@code =} of that option, until it is taken. */
  private @Nullable Bytes attached;

  private boolean debug;

  TestCommands(Replay scope, Set<String> shimmed, List<Bytes> words) {
    this.scope = scope;
    this.shimmed = shimmed;
    this.words = new ArrayDeque<>(words);
    this.command = words.isEmpty() ? "" : this.words.remove().text();
  }

  /** Returns what the command prints. */
  String run() {
    try {
      return switch (command) {
        case "stub" -> stub();
        case "calls" -> calls();
        default -> throw misuse("there is no such command inside a run");
      };
    } catch (ReplayException e) {
      throw debug ? withStackTrace(e) : e;
    }
  }

  private static ReplayException withStackTrace(ReplayException e) {
    return new ReplayException(
        e.code(),
        Stream.of(e.getStackTrace())
            .map(frame -> "\n\tat " + frame)
            .collect(joining("", e.detail(), "")),
        e);
  }

  private String stub() {
    var settings = new ArrayList<Consumer<Stub>>();
    var endings = new TreeSet<String>();
    while (nextOption()) {
      Supplier<Consumer<Stub>> setting = stubOptions.get(option);
      if (setting == null) {
        throw unknownOption();
      } else if (ENDINGS.contains(option)) {
        endings.add(option);
      }
      settings.add(setting.get());
    }
    if (endings.size() > 1) {
      throw misuse("a stub ends in one way, so give only one of " + String.join(" and ", endings));
    } else if (words.isEmpty()) {
      throw misuse("name the program to stub, and its arguments");
    } else if (option.isEmpty()) {
      refuseOptionsAfterProgram();
    }
    scope.stub(pattern(List.copyOf(words)), stub -> settings.forEach(each -> each.accept(stub)));
    return "";
  }

  /** {@code stub git push --exit 1} would match no call, and the real git would push. */
  private void refuseOptionsAfterProgram() {
    for (Bytes word : words) {
      String name = word.text().split("=", 2)[0];
      if (stubOptions.containsKey(name)) {
        throw misplaced(name);
      }
    }
  }

  private static <T> Consumer<Stub> with(BiConsumer<Stub, T> setter, T value) {
    return stub -> setter.accept(stub, value);
  }

  private String calls() {
    boolean json = false;
    while (nextOption()) {
      if (!option.equals("--json")) {
        throw unknownOption();
      }
      json = true;
    }
    boolean endsInJson =
        !option.equals("--") && words.size() > 1 && words.getLast().text().equals("--json");
    // "calls git --json" means the option, as it would for any other command.
    if (endsInJson && words.size() == 2) {
      words.removeLast();
      json = true;
    }
    List<Bytes> given = List.copyOf(words);
    List<LoggedCall> calls = logged(given);
    if (endsInJson
        && !json
        && calls.isEmpty()
        && !logged(given.subList(0, given.size() - 1)).isEmpty()) {
      throw misplaced("--json"); // Printing nothing would be read as "no such call was made".
    }
    return calls.stream()
        .map(json ? LoggedCall::toJson : LoggedCall::commandLine)
        .map(line -> line + "\n")
        .collect(joining());
  }

  /** No words select all calls, and a program's name alone selects all of that program's. */
  private List<LoggedCall> logged(List<Bytes> given) {
    return given.isEmpty()
        ? scope.calls()
        : scope.calls(pattern(given.size() == 1 ? List.of(given.get(0), Bytes.utf8("*")) : given));
  }

  private CommandPattern pattern(List<Bytes> given) {
    String program = given.get(0).text();
    if (!shimmed.contains(program)) {
      throw notShimmed(program);
    }
    return CommandPattern.command(
        program,
        given.stream()
            .skip(1)
            .map(OsText::decode)
            .map(word -> word.equals("*") ? CommandPattern.any() : CommandPattern.glob(word))
            .toArray());
  }

  /** A whole command line or a variable in the program's place is not shown: it may be secret. */
  private ReplayException notShimmed(String program) {
    if (program.chars().anyMatch(c -> c == '=' || Character.isWhitespace(c))) {
      return misuse(
          "the first word is not the name of a shimmed program. Give the program and each argument"
              + " as separate words, with no variables before them");
    }
    return new ReplayException(
        ErrorCode.E_CLI_INVALID_ARG,
        TerminalText.quote(program)
            + " is not shimmed, so its calls do not reach ccontrol. This run shims "
            + String.join(", ", new TreeSet<>(shimmed))
            + (program.contains("/")
                ? ". Give the name that is looked up on the PATH."
                : ". Add --shim " + TerminalText.visible(program) + " to `ccontrol with`."));
  }

  /** Moves to the command's next option. False at {@code --} or the first word that is none. */
  private boolean nextOption() {
    if (attached != null) {
      throw misuse(option + " takes no value");
    }
    while (!words.isEmpty() && words.element().text().equals("--debug")) {
      words.remove();
      debug = true;
    }
    if (words.isEmpty() || !words.element().startsWith(Bytes.utf8("-"))) {
      return false;
    }
    Bytes word = words.remove();
    int equals = word.indexOf('=', 0);
    option = (equals < 0 ? word : word.slice(0, equals)).text();
    attached = equals < 0 ? null : word.slice(equals + 1, word.length());
    return !word.text().equals("--");
  }

  private Bytes value() {
    Bytes value = attached != null ? attached : words.poll();
    attached = null;
    if (value == null) {
      throw misuse(option + " needs a value");
    }
    return value;
  }

  private Consumer<Stub> file() {
    Bytes value = value();
    int equals = value.indexOf('=', 0);
    if (equals <= 0) {
      throw misuse("--file takes PATH=TEXT");
    }
    String name = value.slice(0, equals).text();
    if (!value.slice(0, equals).isUtf8()) {
      throw badValue(name, "a path in UTF-8");
    } else if (name.endsWith("/")) {
      throw badValue(name, "the path of a file");
    }
    try {
      Path path = Path.of(name);
      return stub -> stub.file(path, value.slice(equals + 1, value.length()));
    } catch (InvalidPathException e) {
      throw badValue(name, "a path that this JVM's locale can spell");
    }
  }

  private int number() {
    String text = value().text();
    if (!text.matches("\\d{1,9}")) {
      throw badValue(text, "a whole number");
    }
    return Integer.parseInt(text);
  }

  private Signal signal() {
    String text = value().text();
    return Signal.named(text).orElseThrow(() -> badValue(text, "a signal's name, such as SEGV"));
  }

  private Duration duration() {
    String text = value().text();
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      throw badValue(text, "milliseconds, or a time such as 250ms, 1.5s or 2m");
    }
    return Duration.ofMillis(
        parts.group(1) != null
            ? Long.parseLong(text)
            : new BigDecimal(parts.group(2))
                .multiply(BigDecimal.valueOf(UNIT_MILLIS.getOrDefault(parts.group(3), 1)))
                .longValue());
  }

  private ReplayException badValue(String text, String wanted) {
    return misuse(option + " takes " + wanted + ", not " + TerminalText.quote(text));
  }

  private ReplayException misplaced(String name) {
    return misuse(
        "put "
            + name
            + " before the program's name. If it is the program's own argument, put -- there");
  }

  private ReplayException unknownOption() {
    return misuse("unknown option " + TerminalText.quote(option));
  }

  private ReplayException misuse(String problem) {
    return new ReplayException(
        ErrorCode.E_CLI_INVALID_ARG, problem + ". See `ccontrol " + command + " --help`.");
  }
}
