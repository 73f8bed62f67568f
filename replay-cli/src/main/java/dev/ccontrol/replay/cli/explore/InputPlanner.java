package dev.ccontrol.replay.cli.explore;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.fuzz.InputGenerator;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.tape.Tape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses the inputs of each run, and teaches the generator what the program's answers show. Its
 * choices depend on the seed and those answers alone, never on the time.
 */
final class InputPlanner {
  private static final int MAX_WORDS = 600;
  private static final int MAX_LEARNED_COMMANDS = 40;
  private static final int MIN_COMMANDS = 3;
  private static final int EXAMPLE_LENGTH = 4;

  private final InputGenerator generator;
  private final boolean lines;
  private final boolean keys;
  private final Set<String> words = new LinkedHashSet<>();
  private final Set<String> commands = new HashSet<>();
  private final Odds byInput = new Odds();
  private final Odds byCommand = new Odds();
  private List<Action> planned = List.of();
  private List<Action> unsent = List.of();
  private int learnedCommands;

  /** Counts how often inputs of some kind ended a run. */
  private static final class Odds {
    private final Map<Object, Long> sent = new HashMap<>();
    private final Map<Object, Long> ended = new HashMap<>();

    void count(Object kind, boolean end) {
      sent.merge(kind, 1L, Long::sum);
      ended.merge(kind, end ? 1L : 0L, Long::sum);
    }

    boolean exceed(Object kind, int percent) {
      return 100 * ended.getOrDefault(kind, 0L) > percent * sent.getOrDefault(kind, 0L);
    }
  }

  InputPlanner(long seed, Prober prober, List<Tape> tapes) {
    generator = new InputGenerator(seed);
    lines = prober.readsLines();
    keys = prober.readsKeys();
    Optional<Prober.Help> help = prober.help();
    String told = prober.start().shown() + "\n" + help.map(Prober.Help::text).orElse("");
    if (lines) {
      generator.addLines();
      HelpText.commands(told).forEach(entry -> HelpText.uses(entry).forEach(this::addLine));
    }
    if (lines && commands.isEmpty()) {
      // A menu may want its choice as a line or as a key.
      for (String choice : HelpText.names(HelpText.choices(told))) {
        addLine(choice);
        generator.addKeys(choice);
      }
    }
    if (keys) {
      generator.addKeys(HelpText.names(HelpText.keys(told)).toArray(String[]::new));
    }
    tapes.forEach(generator::addTape);
    learnWords(told, "");
    if (keys) {
      generator.addKeys("Enter", "Down", "Up");
    }
  }

  boolean lacksCommands() {
    return commands.isEmpty() && !keys;
  }

  /** Returns the inputs for the next run. */
  List<Action> next() {
    if (lines && commands.size() < MIN_COMMANDS) {
      // The program lists no commands, so any word that it has shown may be one.
      words.forEach(word -> learnCommand(Inputs.line(word)));
    }
    planned = withEndersLast(unsent.size() > EXAMPLE_LENGTH ? unsent : generator.next());
    return planned;
  }

  /**
   * Starting again costs as much as many inputs, so of those that tend to end a run, one is sent
   * last.
   */
  private List<Action> withEndersLast(List<Action> inputs) {
    Map<Boolean, List<Action>> ends =
        inputs.stream()
            .collect(
                Collectors.partitioningBy(
                    input ->
                        byInput.exceed(input, 30) || byCommand.exceed(Inputs.command(input), 75)));
    return Stream.concat(
            requireNonNull(ends.get(false)).stream(),
            requireNonNull(ends.get(true)).stream().limit(1))
        .toList();
  }

  /**
   * Learns from the run of the inputs that {@link #next} returned.
   *
   * @param blamesLast whether to hold it against the last input if the run ended there
   */
  void learn(FuzzRun run, boolean blamesLast) {
    List<Action> sent = run.sent();
    var typed = new StringBuilder();
    for (int i = 0; i < sent.size(); i++) {
      Action input = sent.get(i);
      Reply reply = run.replies().get(i);
      boolean ended = i == sent.size() - 1 && run.cutShort();
      byInput.count(input, ended && blamesLast);
      byCommand.count(Inputs.command(input), ended && blamesLast);
      typed.append(
          input instanceof Action.Key key && key.key().length() == 1
              ? key.key()
              : input instanceof Action.Text text ? text.text() : "");
      boolean news = !ended && learnWords(reply.shown(), typed.toString());
      if (news && !(input instanceof Action.Resize)) {
        // The program has reached a new state, from which the generator should go on.
        generator.addExample(sent.subList(Math.max(0, i + 1 - EXAMPLE_LENGTH), i + 1));
        learnCommand(input);
      }
    }
    unsent = sent.isEmpty() ? List.of() : planned.subList(sent.size(), planned.size());
  }

  /** Notes the words that are the program's own and new, and returns whether there were any. */
  private boolean learnWords(String text, String typed) {
    boolean any = false;
    for (String line : words.size() < MAX_WORDS ? text.lines().toList() : List.<String>of()) {
      List<String> fresh =
          HelpText.words(line).stream()
              .filter(word -> !words.contains(word) && !isEcho(word, typed))
              .toList();
      if (fresh.isEmpty()) {
        continue;
      }
      any = true;
      words.addAll(fresh);
      generator.addWords(fresh.toArray(String[]::new));
      if (keys) {
        HelpText.names(HelpText.keys(line)).forEach(key -> learnCommand(Action.key(key)));
      }
    }
    return any;
  }

  /** A word may be a piece of what was typed, or of a known word that a narrow screen has cut. */
  private boolean isEcho(String word, String typed) {
    return typed.contains(word)
        || (!typed.isEmpty()
            && words.stream().anyMatch(known -> known.contains(word) && word.length() < 3));
  }

  private void learnCommand(Action input) {
    String line = Inputs.lineOf(input);
    if (learnedCommands < MAX_LEARNED_COMMANDS && commands.add(Inputs.command(input))) {
      learnedCommands++;
      if (line != null && lines) {
        generator.addLines(line);
      } else if (input instanceof Action.Key key && keys) {
        generator.addKeys(key.key());
      }
    }
  }

  private void addLine(String line) {
    commands.add(Inputs.command(Inputs.line(line)));
    generator.addLines(line);
  }
}
