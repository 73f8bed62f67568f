package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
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

  private static final List<String> HELP_LINES =
      List.of("help", ".help", "?", "h", ":help", "\\?", "/help", "help()");
  private static final List<String> HELP_KEYS = List.of("?", "h", "F1");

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
  List<String> commands(Optional<Help> help) {
    var entries = new ArrayList<>(help.map(Help::entries).orElse(List.of()));
    List<HelpText.Entry> shown =
        readsKeys() ? HelpText.keys(start.shown()) : HelpText.commands(start.shown());
    if (HelpText.names(shown).size() > 1) {
      entries.addAll(shown);
    }
    return HelpText.names(entries);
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
    // On a large terminal, a program neither wraps its lines nor stops for each page.
    try (var trials = new SharedTrial(fullScreen() ? target : target.withSize(300, 200))) {
      return help(candidates(keys, lines, ":help"), trials);
    }
  }

  private Optional<Help> help(List<Action> candidates, SharedTrial trials) {
    Help best = null;
    for (Action input : candidates) {
      String text = answer(input, trials);
      Help help = read(input, text);
      if (!help.entries().isEmpty()) {
        return Optional.of(fuller(help, trials));
      }
      boolean explains =
          HelpText.words(text).size() >= 8
              && (ABOUT_HELP.matcher(text).find() || text.lines().count() > 4);
      if (explains
          && (best == null || text.length() > best.text().length())
          && differsFromNonsense(input, trials)) {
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
  private Help fuller(Help help, SharedTrial trials) {
    return HelpText.quoted(help.text(), ABOUT_ALL).stream()
        .map(Inputs::line)
        .map(input -> read(help.input(), answer(input, trials)))
        .filter(all -> all.entries().size() > help.entries().size())
        .findFirst()
        .orElse(help);
  }

  /** Returns all that an input shows, or nothing if the program is not ready afterwards. */
  private String answer(Action input, SharedTrial trials) {
    Trial trial = trials.get();
    Reply reply = trial.send(input, target.timeout());
    var text = new StringBuilder(reply.shown());
    for (int page = 0; page < MAX_PAGES && reply.ready() && offersMore(reply); page++) {
      text.setLength(text.lastIndexOf("\n") + 1);
      reply = trial.send(fullScreen() ? Action.key("Space") : Inputs.ENTER, target.timeout());
      text.append(fullScreen() ? reply.screen().text() : reply.shown());
    }
    return reply.ready() ? text.toString() : "";
  }

  private static boolean offersMore(Reply reply) {
    return PAGER.matcher(reply.prompt()).find() && !reply.changed().isEmpty();
  }

  private boolean differsFromNonsense(Action input, SharedTrial trials) {
    String line = Inputs.lineOf(input);
    if (line == null) {
      return !trials.send(input).shape("_").equals(trials.send(Action.key("_")).shape("_"));
    }
    String nonsense = line.replaceFirst("\\w+", Inputs.NONSENSE);
    Reply reply = trials.send(input);
    // An error that names the input is no help, even if it is another error than nonsense gets.
    return !reply.shown().matches("(?is).{0,200}(error|unknown|invalid|not found).*")
        && !reply.shape(line).equals(trials.send(Inputs.line(nonsense)).shape(nonsense));
  }

  /**
   * Returns the inputs that were seen to end the program without a fault, the documented ones
   * first.
   */
  List<Action> exits(Optional<Help> help) {
    try (var trials = new SharedTrial(target)) {
      // Only a new run shows that an input ends the program without the help of earlier ones.
      return exits(help, input -> quits(input, trials.get()) && quitsNewRun(input));
    }
  }

  private List<Action> exits(Optional<Help> help, Predicate<Action> ends) {
    String told = start.shown() + "\n" + help.map(Help::text).orElse("");
    Stream<String> listed =
        help.stream()
            .flatMap(each -> each.entries().stream())
            .filter(
                entry ->
                    ABOUT_EXIT.matcher(entry.name()).find()
                        || ABOUT_EXIT.matcher(entry.description()).lookingAt())
            .map(HelpText.Entry::name);
    Stream<String> hinted = HelpText.quoted(start.shown(), ABOUT_EXIT).stream();
    // If any input ends the program, that says nothing about the one that was tried.
    boolean anyLine = readsLines() && ends.test(Inputs.line(Inputs.NONSENSE));
    boolean anyKey = readsKeys() && ends.test(Action.key("_"));
    var exits = new ArrayList<Action>();
    for (Action input :
        candidates(
            Stream.concat(keysFor(ABOUT_EXIT, told), ExitRequest.KEYS.stream()).map(Action::key),
            Stream.of(listed.limit(5), hinted, ExitRequest.LINES.stream())
                .flatMap(each -> each)
                .map(Inputs::line),
            ":q")) {
      boolean isKey = input instanceof Action.Key;
      boolean keyEnds = exits.stream().anyMatch(Action.Key.class::isInstance);
      // If "quit" works, "/quit" may work only because it contains that.
      boolean repeats =
          exits.stream()
              .map(Inputs::command)
              .anyMatch(word -> word.length() > 2 && Inputs.describe(input).contains(word));
      if (!anyKey && (isKey || !(anyLine || keyEnds || repeats)) && ends.test(input)) {
        exits.add(input);
      }
    }
    for (String key : ExitRequest.CONTROL_KEYS) {
      if ((exits.isEmpty() || key.equals("Ctrl+D"))
          && !exits.contains(Action.key(key))
          && ends.test(Action.key(key))) {
        exits.add(Action.key(key));
      }
    }
    return exits;
  }

  private static Stream<String> keysFor(Pattern topic, String text) {
    return HelpText.keys(text).stream()
        .filter(key -> topic.matcher(key.description()).find())
        .map(HelpText.Entry::name)
        .limit(5);
  }

  private boolean quitsNewRun(Action input) {
    try (Trial trial = target.start()) {
      return quits(input, trial);
    }
  }

  private boolean quits(Action input, Trial trial) {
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
