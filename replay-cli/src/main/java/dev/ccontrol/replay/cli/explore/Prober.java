package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds out how a program is used, by trying the usual inputs, each in a new run. */
final class Prober {
  /**
   * The help that a program gave.
   *
   * @param input what asked for it
   * @param entries the commands or keys that it lists
   */
  record Help(Action input, String text, List<HelpText.Entry> entries) {}

  private static final Pattern ABOUT_HELP = Pattern.compile("(?i)help|commands");
  private static final Pattern ABOUT_ALL = Pattern.compile("(?i)\\ball commands");
  private static final Pattern ABOUT_EXIT = Pattern.compile("(?i)\\b(quit|exit|leave|bye)");
  private static final Pattern PAGER = Pattern.compile("(?i)\\bmore\\b");
  private static final int MAX_PAGES = 50;
  private static final Duration TIME_TO_END = Duration.ofMillis(300);

  /** A word that no program knows, whose answer shows what an unknown command gets. */
  private static final String NONSENSE = "zqxjv";

  private static final List<String> HELP_LINES =
      List.of("help", ".help", "?", "h", ":help", "\\?", "/help", "help()");
  private static final List<String> HELP_KEYS = List.of("?", "h", "F1");
  private static final List<String> EXIT_KEYS =
      List.of("q", "Q", "Escape", "F10", "Ctrl+X", "Ctrl+Q");

  private final ExploredProgram target;
  private final Reply start;
  private final boolean echoes;

  /** Starts the program, and sees whether it shows what is typed. */
  Prober(ExploredProgram target) {
    this.target = target;
    try (Trial trial = target.start()) {
      start = trial.last();
      // A program that reads single keys rarely gives a meaning to these.
      echoes =
          start.ready() && trial.send(Action.text("_~_"), target.timeout()).shown().contains("_~_");
    }
  }

  Reply start() {
    return start;
  }

  boolean fullScreen() {
    return start.fullScreen();
  }

  boolean readsLines() {
    return echoes;
  }

  boolean readsKeys() {
    return !echoes || start.screen().alternateScreen();
  }

  /** Returns the commands or keys that the help and the first screen list. */
  List<HelpText.Entry> commands(Optional<Help> help) {
    var entries = new ArrayList<>(help.map(Help::entries).orElse(List.of()));
    List<HelpText.Entry> shown =
        readsKeys() ? HelpText.keys(start.shown()) : HelpText.commands(start.shown());
    if (shown.isEmpty()) {
      shown = HelpText.choices(start.shown());
    }
    if (HelpText.names(shown).size() > 1) {
      entries.addAll(shown);
    }
    return entries;
  }

  /** Returns the first help that lists commands, or else the longest. */
  Optional<Help> help() {
    Stream<Action> keys =
        Stream.concat(keysFor(ABOUT_HELP, start.shown()), HELP_KEYS.stream()).map(Action::key);
    Stream<Action> lines =
        Stream.concat(
                HelpText.quoted(start.shown(), ABOUT_HELP).stream()
                    .filter(hint -> hint.length() == 1 || ABOUT_HELP.matcher(hint).find()),
                HELP_LINES.stream())
            .map(Inputs::line);
    Help best = null;
    for (Action input : candidates(keys, lines, ":help")) {
      String text = answer(input);
      Help help = read(input, text);
      if (!help.entries().isEmpty()) {
        return Optional.of(fuller(help));
      }
      boolean explains =
          HelpText.words(text).size() >= 8
              && (ABOUT_HELP.matcher(text).find() || text.lines().count() > 4);
      if (explains
          && (best == null || text.length() > best.text().length())
          && differsFromNonsense(input, text)) {
        best = help;
      }
    }
    return Optional.ofNullable(best);
  }

  /**
   * A program that reads keys would act on each letter of a line, so it is sent just one, in vi's
   * style.
   */
  private List<Action> candidates(Stream<Action> keys, Stream<Action> lines, String viLine) {
    return Stream.concat(
            readsKeys() ? keys : Stream.empty(),
            readsLines() ? lines : Stream.of(Inputs.line(viLine)))
        .distinct()
        .toList();
  }

  private Help read(Action input, String text) {
    List<HelpText.Entry> entries =
        readsLines() && !(input instanceof Action.Key)
            ? HelpText.commands(text)
            : HelpText.keys(text);
    boolean isNews =
        HelpText.names(entries).size() > 1
            && (readsLines()
                || text.lines()
                    .anyMatch(
                        line -> !start.shown().contains(line) && !HelpText.keys(line).isEmpty()));
    return new Help(input, text, isNews ? entries : List.of());
  }

  /**
   * Follows a help that says how to list all commands, since what it lists itself may be topics.
   */
  private Help fuller(Help help) {
    return HelpText.quoted(help.text(), ABOUT_ALL).stream()
        .map(Inputs::line)
        .map(input -> read(help.input(), answer(input)))
        .filter(all -> all.entries().size() > help.entries().size())
        .findFirst()
        .orElse(help);
  }

  /** Returns all that an input shows, or nothing if the program is not ready afterwards. */
  private String answer(Action input) {
    // On a large terminal, a program neither wraps its lines nor stops for each page.
    try (Trial trial = (fullScreen() ? target : target.withSize(300, 200)).start()) {
      Reply reply = trial.send(input, target.timeout());
      var text = new StringBuilder(reply.shown());
      for (int page = 0; page < MAX_PAGES && reply.ready() && offersMore(reply); page++) {
        text.setLength(text.lastIndexOf("\n") + 1);
        reply = trial.send(fullScreen() ? Action.key("Space") : Inputs.ENTER, target.timeout());
        text.append(fullScreen() ? reply.screen().text() : reply.shown());
      }
      return reply.ready() ? text.toString() : "";
    }
  }

  private static boolean offersMore(Reply reply) {
    return PAGER.matcher(reply.prompt()).find() && !reply.changed().isEmpty();
  }

  private boolean differsFromNonsense(Action input, String answer) {
    String line = Inputs.lineOf(input);
    if (line == null) {
      return !shape(answer, "_").equals(shape(answer(Inputs.ANY_KEY), "_"));
    }
    String nonsense = line.replaceFirst("\\w+", NONSENSE);
    // An error that names the input is no help, even if it is another error than nonsense gets.
    return !answer.matches("(?is).{0,200}(error|unknown|invalid|not found).*")
        && !shape(answer, line).equals(shape(answer(Inputs.line(nonsense)), nonsense));
  }

  /** Returns the answer to a word without what varies with that word or with time. */
  private static String shape(String answer, String word) {
    return answer
        .replaceAll("(?i)(?<!\\w)" + Pattern.quote(word) + "(?!\\w)", "")
        .replaceAll("[\\d\\s^~]+|Did you mean.*", "");
  }

  /**
   * Returns the first line or key that ends the program without a fault, and Ctrl-D if that does.
   * Ctrl-C is the last resort.
   */
  List<Action> exits(Optional<Help> help) {
    String told = start.shown() + "\n" + help.map(Help::text).orElse("");
    Stream<String> listed =
        commands(help).stream()
            .filter(
                entry ->
                    ABOUT_EXIT.matcher(entry.name()).find()
                        || ABOUT_EXIT.matcher(entry.description()).lookingAt())
            .map(HelpText.Entry::name);
    Stream<String> hinted = HelpText.quoted(start.shown(), ABOUT_EXIT).stream();
    // If any input ends the program, that says nothing about the one that was tried.
    boolean anyLine = readsLines() && quits(Inputs.line(NONSENSE));
    boolean anyKey = readsKeys() && quits(Inputs.ANY_KEY);
    Stream<Action> keys =
        Stream.concat(keysFor(ABOUT_EXIT, told), EXIT_KEYS.stream()).map(Action::key);
    Stream<Action> lines =
        Stream.of(listed.limit(5), hinted, ExitRequest.LINES.stream())
            .flatMap(each -> each)
            .map(Inputs::line);
    var exits = new LinkedHashSet<Action>();
    candidates(keys, lines, ":q").stream()
        .filter(input -> !anyKey && (input instanceof Action.Key || !anyLine))
        .filter(this::quits)
        .findFirst()
        .ifPresent(exits::add);
    if (quits(Inputs.CTRL_D)) {
      exits.add(Inputs.CTRL_D);
    } else if (exits.isEmpty() && quits(Inputs.CTRL_C)) {
      exits.add(Inputs.CTRL_C);
    }
    return List.copyOf(exits);
  }

  private static Stream<String> keysFor(Pattern topic, String text) {
    return HelpText.keys(text).stream()
        .filter(key -> topic.matcher(key.description()).find())
        .map(HelpText.Entry::name)
        .limit(5);
  }

  private boolean quits(Action input) {
    try (Trial trial = target.start()) {
      Reply reply = trial.send(input, target.timeout());
      if (reply.prompt().isEmpty() && !start.prompt().isEmpty()) {
        // node still watches the terminal while it saves its history.
        reply = trial.awaitEnd(TIME_TO_END);
      }
      boolean control = ExitRequest.of(input) == ExitRequest.CONTROL_KEY;
      return reply.state() == Reply.State.ENDED
          && Fault.crash(reply, () -> control ? ExitRequest.CONTROL_KEY : ExitRequest.COMMAND)
              .isEmpty();
    }
  }
}
