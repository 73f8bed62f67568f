package dev.ccontrol.replay.internal.scenario.capture;

import dev.ccontrol.replay.internal.terminal.ScreenSearch;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.screen.Screen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds what marks the screen that a person saw before they went on. A mark was false on each
 * screen since the last wait, became true, and stayed true. Of the marks, one that came last is
 * taken, so that the scenario goes on no sooner than the person could.
 */
final class WaitChooser {
  /** Marks that came this close together count as part of one drawing. */
  private static final long ONE_DRAWING_MILLIS = 100;

  private static final int MOST_WORDS_BEFORE_PROMPT = 12;

  /** The kinds of mark, from the most to the least trusted. */
  enum Kind {
    /** The end of a command's output with the prompt after it. */
    PROMPT,
    WORDS,
    /** A phrase that has numbers or signs. */
    PHRASE,
    /** Words that are no longer shown. */
    GONE
  }

  /**
   * Something to wait for.
   *
   * @param millis when it became true
   * @param row where it stands; in a line that wrapped, the row nearest to the cursor
   */
  record Mark(Kind kind, Assertion assertion, long millis, int row) {
    /** A short text says little to a reader, and may turn up elsewhere by chance. */
    boolean isShort() {
      return assertion instanceof Assertion.Text text && text.operand().length() < 4;
    }
  }

  private final String folder;
  private final RestlessPhrases restless;
  private final List<String> earlier;
  private final List<Frame> frames;
  private final List<String> texts;
  private final Screen screen;

  /**
   * Prepares the choice of one wait.
   *
   * @param folder where the program ran, which will be elsewhere on another machine
   * @param earlier the text of the screen at each step since the last wait, the latest last
   * @param frames what was drawn since the latest of those steps began
   * @param screen what showed in the end, with its secrets masked
   */
  WaitChooser(
      Path folder,
      RestlessPhrases restless,
      List<String> earlier,
      List<Frame> frames,
      Screen screen) {
    this.folder = folder.toString();
    this.restless = restless;
    this.earlier = earlier;
    this.frames = frames;
    this.texts = frames.stream().map(Frame::text).toList();
    this.screen = screen;
  }

  /** Returns the best of the marks that are usable and came last. */
  Optional<Mark> choose(Predicate<Mark> usable) {
    if (frames.isEmpty()) {
      return Optional.empty();
    }
    List<Mark> marks =
        Stream.of(prompt(), shown(), gone()).flatMap(List::stream).filter(usable).toList();
    long last = marks.stream().mapToLong(Mark::millis).max().orElse(0);
    return marks.stream()
        .filter(mark -> last - mark.millis() <= ONE_DRAWING_MILLIS)
        .min(
            Comparator.comparing(Mark::kind)
                .thenComparing(Mark::isShort)
                .thenComparingLong(mark -> -mark.millis())
                .thenComparingInt(mark -> Math.abs(mark.row() - screen.cursor().row())));
  }

  private List<Mark> shown() {
    var marks = new ArrayList<Mark>();
    int first = 0;
    for (String line : ScreenSearch.unwrappedLines(screen)) {
      int last = ScreenSearch.endOfLine(screen, first) - 1;
      int row = Math.max(first, Math.min(last, screen.cursor().row()));
      first = last + 1;
      for (String phrase : Phrases.in(withoutFolder(line))) {
        for (String words : Phrases.wordsOf(phrase)) {
          containing(Kind.WORDS, words, row).ifPresent(marks::add);
        }
        if (!restless.includes(phrase)) {
          containing(Kind.PHRASE, phrase, row).ifPresent(marks::add);
        }
      }
    }
    return marks;
  }

  private Optional<Mark> containing(Kind kind, String phrase, int row) {
    return Stream.of(Phrases.shortened(phrase), phrase)
        .flatMap(
            part ->
                mark(kind, Assertion.screenContains(part), row, text -> text.contains(part))
                    .stream())
        .findFirst();
  }

  private List<Mark> gone() {
    return earlier
        .get(earlier.size() - 1)
        .lines()
        .flatMap(line -> Phrases.in(withoutFolder(line)).stream())
        .flatMap(phrase -> Phrases.wordsOf(phrase).stream())
        .map(Phrases::shortened)
        .flatMap(
            words ->
                since(text -> !text.contains(words)).stream()
                    .map(millis -> new Mark(Kind.GONE, Assertion.notContains(words), millis, 0)))
        .toList();
  }

  /**
   * A shell's prompt looks the same after each command, so it is told apart by the words before it.
   * There is no such mark where the prompt itself is new, or anything follows it.
   */
  private List<Mark> prompt() {
    int row = screen.cursor().row();
    String prompt = Frame.of(0, screen).beforeCursor().strip();
    String shown = screen.toString();
    if (screen.alternateScreen()
        || prompt.isEmpty()
        || !shown.endsWith(prompt)
        || shown.lines().count() != row + 1
        || (Phrases.wordsOf(prompt).equals(List.of(prompt))
            && earlier.stream().noneMatch(text -> text.contains(prompt)))) {
      return List.of();
    }
    List<String> lines =
        ScreenSearch.unwrappedText(screen).stripTrailing().lines().map(this::steadyPart).toList();
    int promptLine = lines.size() - 1;
    int above = promptLine - 1;
    while (above > 0 && lines.get(above).isBlank()) {
      above--;
    }
    String end = String.join("\n", lines.subList(Math.max(0, above), lines.size()));
    String literal = Phrases.shortened(end);
    Optional<Mark> mark =
        literal.contains(Phrases.GAP) || !literal.contains("\n")
            ? Optional.empty()
            : mark(
                Kind.PROMPT,
                Assertion.screenContains(literal),
                row,
                text -> text.contains(literal));
    List<String> words = List.of(String.join(" ", lines).strip().split("\\s+"));
    int promptWords = lines.get(promptLine).strip().split("\\s+", -1).length;
    for (int count = Math.min(promptWords + 1, words.size());
        mark.isEmpty() && count <= Math.min(words.size(), promptWords + MOST_WORDS_BEFORE_PROMPT);
        count++) {
      List<String> last = words.subList(words.size() - count, words.size());
      if (!last.get(0).contains(Phrases.GAP) || count == words.size()) {
        String pattern = endingIn(last);
        mark =
            mark(
                Kind.PROMPT,
                Assertion.screenMatches(pattern),
                row,
                Pattern.compile(pattern).asPredicate());
      }
    }
    return mark.stream().toList();
  }

  /** {@link Phrases} ends a path at a space, so one word that it takes for a path stands in. */
  private String withoutFolder(String line) {
    return folder.contains(" ") ? line.replace(folder, "/folder") : line;
  }

  private String steadyPart(String line) {
    String steady = Phrases.withoutNoise(withoutFolder(line));
    for (String phrase : Phrases.in(withoutFolder(line))) {
      steady = restless.includes(phrase) ? steady.replace(phrase, Phrases.GAP) : steady;
    }
    return steady;
  }

  /** Returns a pattern for a screen that ends in these words, with anything in their gaps. */
  private static String endingIn(List<String> words) {
    return words.stream()
        .map(word -> word.replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0"))
        .collect(Collectors.joining("\\s+", "", "\\s*$"))
        .replace(Phrases.GAP, "\\S.*");
  }

  private Optional<Mark> mark(Kind kind, Assertion assertion, int row, Predicate<String> holds) {
    return earlier.stream().anyMatch(holds)
        ? Optional.empty()
        : since(holds).map(millis -> new Mark(kind, assertion, millis, row));
  }

  /** Returns when a test became true, unless it came and went or is false now. */
  private Optional<Long> since(Predicate<String> holds) {
    int first = 0;
    while (first < texts.size() && !holds.test(texts.get(first))) {
      first++;
    }
    return first < texts.size() && texts.subList(first, texts.size()).stream().allMatch(holds)
        ? Optional.of(frames.get(first).millis())
        : Optional.empty();
  }
}
