package dev.ccontrol.replay.fuzz;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.tape.Tape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes input for a program: its own commands in many orders, changed copies of examples, edge
 * values, keys and resizes. The same seed and the same calls give the same inputs on every machine
 * and Java version; another release of ccontrol may give others. Not thread-safe.
 *
 * <pre>{@code
 * var inputs = new InputGenerator(42).addLines("push 1", "pop", "add");
 * for (Action input : inputs.next()) {
 *   InputGenerator.send(input, session);
 * }
 * }</pre>
 *
 * <p>It types things that nobody has read. {@code Replay.spawn} has no sandbox, so use it there
 * only on a program that can do no harm; {@code Replay.drive} has one.
 */
public final class InputGenerator {
  private static final int LENGTH = 60;
  private static final int ORDERS_LENGTH = 150;
  private static final int MAX_ARGUMENTS = 3;
  private static final int NEIGHBOURS = 2;
  private static final int MAX_LINE = 1300;
  private static final int MAX_KEYS_OF_A_TEXT = 80;

  private final SeededRandom random;
  private final List<Action> commands = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private final List<List<Action>> examples = new ArrayList<>();
  private final Set<List<Action>> triplesSent = new HashSet<>();
  private final Queue<Action> firstTries = new ArrayDeque<>(EdgeValues.FIRST_RESIZES);
  private boolean sentFirstTries = true;
  private int examplesSent;
  private int sequences;
  private boolean takesLines;
  private boolean takesKeys;

  /** Creates a generator that knows nothing of the program yet. */
  public InputGenerator(long seed) {
    random = new SeededRandom(seed);
  }

  /**
   * Adds lines that the program understands, such as {@code push 1}. Their arguments are varied.
   */
  public InputGenerator addLines(String... lines) {
    if (!takesLines) {
      EdgeValues.TEXTS.forEach(text -> firstTries.add(line(text)));
    }
    takesLines = true;
    for (String line : lines) {
      addCommand(line(line));
    }
    return this;
  }

  /** Adds keys that the program understands, named as for {@link Session#press}. */
  public InputGenerator addKeys(String... keys) {
    if (!takesKeys) {
      Stream.concat(EdgeValues.SPECIAL_KEYS.stream(), EdgeValues.CHARACTERS.stream())
          .forEach(key -> firstTries.add(Action.key(key)));
    }
    takesKeys = true;
    for (String key : keys) {
      addNew(commands, Action.key(key));
    }
    return this;
  }

  /** Adds words that may mean something to the program, to be tried as lines and as arguments. */
  public InputGenerator addWords(String... more) {
    for (String word : more) {
      if (takesLines && !words.contains(word)) {
        firstTries.add(line(word));
      }
      addNew(words, word);
    }
    return this;
  }

  /** Adds texts, keys and resizes that are sent once as they are, and later in changed copies. */
  public InputGenerator addExample(List<Action> inputs) {
    if (!inputs.isEmpty()) {
      addNew(examples, List.copyOf(inputs));
    }
    return this;
  }

  /** Adds a tape's inputs as an example, and each as one that the program understands. */
  public InputGenerator addTape(Tape tape) {
    List<Action> inputs = TapeInputs.of(tape);
    for (int i = 0; i < inputs.size(); i++) {
      // A line may do something only after those before it, and its harm may show only later.
      for (Action copy : withEdgeArguments(inputs.get(i))) {
        firstTries.addAll(inputs.subList(Math.max(0, i - NEIGHBOURS), i));
        firstTries.add(copy);
        firstTries.addAll(inputs.subList(i + 1, Math.min(inputs.size(), i + 1 + NEIGHBOURS)));
      }
      addNew(commands, inputs.get(i));
    }
    return addExample(inputs);
  }

  /** Returns the inputs for one run of the program: texts that end in Enter, keys and resizes. */
  public List<Action> next() {
    var inputs = new ArrayList<Action>();
    sentFirstTries = !sentFirstTries && !firstTries.isEmpty();
    if (sentFirstTries) {
      return Stream.generate(firstTries::remove)
          .limit(Math.min(firstTries.size(), ORDERS_LENGTH))
          .toList();
    }
    int turn = sequences++ % 6;
    boolean keys = takesKeys == takesLines ? random.oneIn(2) : takesKeys;
    if (turn % 3 == 0 && commands.size() > 1) {
      addOrders(inputs);
    } else if (turn % 3 == 2 && !examples.isEmpty()) {
      addCopies(inputs, keys);
    } else {
      // A run with few commands gets further with each, for example to a full stack.
      boolean few = turn != 1 && !commands.isEmpty();
      List<Action> chosen = few ? someCommands() : commands;
      while (inputs.size() < LENGTH) {
        if (chosen.isEmpty() || random.oneIn(few ? 8 : 2)) {
          addNoise(inputs, keys);
        } else {
          Action command = random.pick(chosen);
          inputs.addAll(
              Collections.nCopies(
                  random.oneIn(30) ? 2 + random.below(30) : 1,
                  random.oneIn(2) ? command : varied(command)));
        }
      }
    }
    return List.copyOf(inputs);
  }

  /**
   * Sends a text, key or resize to a session, without waiting for an answer.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} for any other action
   */
  public static void send(Action input, Session session) {
    if (input instanceof Action.Text text) {
      session.send(text.text());
    } else if (input instanceof Action.Key key) {
      session.press(key.key());
    } else if (input instanceof Action.Resize resize) {
      session.resize(resize.size());
    } else {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "a " + input.type() + " action is not a text, key or resize");
    }
  }

  /**
   * Returns the single keys that a key's escape sequence consists of, such as Escape, {@code [} and
   * {@code A} for Up; none for any other input. A fault may need only one of them.
   */
  public static List<Action> partsOf(Action input) {
    String sent = input instanceof Action.Key ? Keys.typedBy(input) : "";
    return sent.length() > 1 && sent.startsWith("\033")
        ? sent.codePoints()
            .mapToObj(key -> Action.key(key == '\033' ? "Escape" : Character.toString(key)))
            .toList()
        : List.of();
  }

  /** Adds a command, and plans to try the likeliest edge values as each of its arguments. */
  private void addCommand(Action command) {
    if (!commands.contains(command)) {
      commands.add(command);
      if (command instanceof Action.Text text && !text.text().contains(" ")) {
        // It may ask for its argument, as the choices of a menu do.
        EdgeValues.FIRST_ARGUMENTS.forEach(
            value -> firstTries.addAll(List.of(command, line(value))));
      }
      firstTries.addAll(withEdgeArguments(command));
    }
  }

  /** Returns the copies of a line that each have one argument replaced; none for another input. */
  private static List<Action> withEdgeArguments(Action input) {
    var copies = new ArrayList<Action>();
    if (input instanceof Action.Text text && text.text().endsWith("\r")) {
      List<String> parts = List.of(text.text().strip().split(" +"));
      for (int at = 1; at < Math.min(Math.max(2, parts.size()), MAX_ARGUMENTS + 1); at++) {
        String before = String.join(" ", parts.subList(0, at));
        String after =
            String.join(" ", parts.subList(Math.min(at + 1, parts.size()), parts.size()));
        EdgeValues.FIRST_ARGUMENTS.forEach(
            value -> copies.add(line((before + " " + value + " " + after).strip())));
      }
    }
    return copies;
  }

  /**
   * Goes through every order of three commands, beginning with the commands that were added first.
   */
  private void addOrders(List<Action> inputs) {
    int count = 2;
    while (count < commands.size()
        && (count - 2L) * (count - 2) * (count - 2) <= triplesSent.size()) {
      count++;
    }
    int repeats = 0;
    inputs.add(commands.get(random.below(count)));
    inputs.add(commands.get(random.below(count)));
    while (inputs.size() < ORDERS_LENGTH) {
      Action first = inputs.get(inputs.size() - 2);
      Action second = inputs.get(inputs.size() - 1);
      int start = random.below(count);
      int tried = 0;
      while (tried < count
          && !triplesSent.add(List.of(first, second, commands.get((start + tried) % count)))) {
        tried++;
      }
      repeats += tried / count;
      inputs.add(commands.get((start + tried) % count));
    }
    if (repeats == ORDERS_LENGTH - 2) {
      triplesSent.clear(); // All have been sent. In another state they may do something else.
    }
  }

  private void addCopies(List<Action> inputs, boolean keys) {
    if (examplesSent < examples.size()) {
      inputs.addAll(examples.get(examplesSent++));
    }
    while (inputs.size() < LENGTH) {
      var copy = new ArrayList<>(random.pick(examples));
      for (int changes = 1 + random.below(2 + copy.size() / 8); changes > 0; changes--) {
        int at = random.below(copy.size());
        Action other = random.pick(commands.isEmpty() ? copy : commands);
        switch (random.below(9)) {
          case 0 -> copy.set(at, other);
          case 1 -> copy.add(at, random.pick(copy));
          case 2 -> Collections.swap(copy, at, random.below(copy.size()));
          case 3 -> copy.subList(at, copy.size() > 1 ? at + 1 : at).clear();
          case 4 -> copy.add(other);
          case 5 -> addNoise(copy.subList(0, at + 1), keys);
          default -> copy.set(at, varied(copy.get(at)));
        }
      }
      inputs.addAll(copy);
    }
  }

  private List<Action> someCommands() {
    var some = new ArrayList<Action>();
    for (int left = 2 + random.below(5); left > 0; left--) {
      some.add(random.pick(commands));
    }
    return some;
  }

  private void addNoise(List<Action> inputs, boolean keys) {
    int kind = random.below(20);
    if (kind < 3) {
      inputs.add(EdgeValues.resize(random));
    } else if (kind < (keys ? 10 : 5)) {
      inputs.add(Action.key(random.pick(EdgeValues.SPECIAL_KEYS)));
    } else if (!keys) {
      inputs.add(random.oneIn(3) ? varied(line(value())) : line(value()));
    } else if (kind < 18) {
      inputs.add(Action.key(random.pick(EdgeValues.CHARACTERS)));
    } else {
      // A program that redraws after each key would take so long over a whole text as to seem hung.
      value()
          .codePoints()
          .limit(MAX_KEYS_OF_A_TEXT)
          .forEach(key -> inputs.add(Action.key(Character.toString(key))));
      inputs.add(Action.key("Enter"));
    }
  }

  /** Returns a line with an argument added, dropped or replaced, and any other input as it is. */
  private Action varied(Action input) {
    if (!(input instanceof Action.Text text) || !text.text().endsWith("\r")) {
      return input;
    }
    // Words and the marks between them alternate, so the 1 in "f(1)" or "x=1" can be replaced too.
    var parts =
        new ArrayList<>(List.of(text.text().stripTrailing().split("(?<=[ =(),;])|(?=[ =(),;])")));
    int at = parts.size() > 1 ? 1 + random.below(parts.size() - 1) : 0;
    if (at == 0 || random.oneIn(6)) {
      parts.add(" " + value() + (random.oneIn(4) ? " " + value() : ""));
    } else if (random.oneIn(6)) {
      parts.subList(at, parts.size()).clear();
    } else {
      parts.set(parts.get(at).isBlank() && at + 1 < parts.size() ? at + 1 : at, value());
    }
    return line(String.join("", parts));
  }

  private String value() {
    int kind = random.below(words.isEmpty() ? 3 : 4);
    return random.pick(
        List.of(EdgeValues.SMALL_NUMBERS, EdgeValues.NUMBERS, EdgeValues.TEXTS, words).get(kind));
  }

  /** A terminal takes lines of up to 4,095 bytes, and a {@code char} has up to three. */
  static Action line(String text) {
    int end = Math.min(text.length(), MAX_LINE);
    boolean splitsPair = end < text.length() && Character.isLowSurrogate(text.charAt(end));
    return Action.text(text.substring(0, splitsPair ? end - 1 : end) + "\r");
  }

  private static <T> void addNew(List<T> list, T item) {
    if (!list.contains(item)) {
      list.add(item);
    }
  }
}
