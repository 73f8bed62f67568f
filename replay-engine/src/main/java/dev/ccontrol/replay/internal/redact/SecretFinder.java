package dev.ccontrol.replay.internal.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds known secrets, in all their forms, in text. Thread-safe. */
final class SecretFinder {
  /** Longer values are looked for only as they are. */
  private static final int LONGEST_ENCODED = 16 * 1024;

  private static final Pattern FRAME_LINE = Pattern.compile("-----.*-----|[\\p{Punct}\\s]*");

  /**
   * One occurrence of a secret.
   *
   * @param text the form it has here, one char per byte and without line ends
   * @param secret what it is a form of
   * @param verbatim whether that form is the secret itself, not an encoding or a line of it
   * @param spaces whether that form has white space
   */
  record Occurrence(String text, Secret secret, boolean verbatim, boolean spaces) {
    /**
     * Returns what it is numbered by. Two places may hold the same default password by chance, so
     * each gets its own number.
     */
    String key() {
      return secret.onlyInContext() ? secret.label() + "\0" + text : text;
    }
  }

  /** A word to look for; its first {@code before} and last {@code after} chars are only context. */
  private record Form(
      Occurrence occurrence,
      boolean wholeWord,
      int before,
      int after,
      Encodings.@Nullable Base64Core core) {}

  private record Hit(int start, int end, Occurrence occurrence) {}

  private static final SecretFinder NONE = new SecretFinder(List.of());

  private final Map<String, Form> byWord = new LinkedHashMap<>();
  private final List<Form> forms;
  private final AhoCorasick automaton;
  private final SamplingPrefilter prefilter;
  private final int context;
  private final boolean needsContext;
  private final List<Secret> secrets;
  private @Nullable FragmentFinder pieces;

  static SecretFinder of(Collection<Secret> secrets) {
    return secrets.isEmpty() ? NONE : new SecretFinder(secrets);
  }

  private SecretFinder(Collection<Secret> all) {
    // Where two secrets share a form the first one wins, and that must be the credential.
    secrets =
        all.stream()
            .filter(secret -> !secret.onlyInContext())
            .sorted(Comparator.comparing(Secret::doubtful))
            .toList();
    for (Secret secret : secrets) {
      add(secret, secret.value(), "", "");
      add(secret, Lookalikes.escape(secret.value()), secret.before(), secret.after());
    }
    for (Secret secret : secrets) {
      if (secret.value().length() <= LONGEST_ENCODED) {
        Encodings.readings(secret.value()).forEach(reading -> addForms(secret, reading));
      }
    }
    needsContext = secrets.size() < all.size();
    for (Secret secret : all) {
      if (secret.onlyInContext()) {
        add(secret, secret.value(), withoutLineEnds(Bytes.utf8(secret.before()).latin1()), "");
      }
    }
    forms = List.copyOf(byWord.values());
    automaton = new AhoCorasick(List.copyOf(byWord.keySet()));
    prefilter = new SamplingPrefilter(byWord.keySet());
    context =
        ByteStream.CONTEXT + 2 * byWord.keySet().stream().mapToInt(String::length).max().orElse(0);
  }

  private void addForms(Secret secret, String value) {
    add(secret, value, "", "");
    Encodings.escaped(value).forEach(form -> add(secret, form, "", ""));
    value
        .lines()
        .map(String::strip)
        .filter(line -> !FRAME_LINE.matcher(line).matches())
        .forEach(line -> add(secret, line, "", ""));
    for (Encodings.Base64Core core : Encodings.base64(value)) {
      if (core.text().length() >= Secret.LONG) {
        byWord.putIfAbsent(
            core.text(),
            new Form(new Occurrence(core.text(), secret, false, false), false, 0, 0, core));
      }
    }
    if (value.length() < Secret.LONG) {
      add(secret, Base64.getEncoder().encodeToString(value.getBytes(UTF_8)), "", "");
      add(secret, Base64.getEncoder().encodeToString((value + "\n").getBytes(UTF_8)), "", "");
    }
  }

  private void add(Secret secret, String form, String before, String after) {
    String text = withoutLineEnds(Bytes.utf8(form).latin1());
    if (!text.isBlank() && !byWord.containsKey(before + text + after)) {
      var occurrence =
          new Occurrence(
              text,
              secret,
              form.equals(secret.value()),
              form.chars().anyMatch(Character::isWhitespace));
      boolean wholeWord =
          form.codePointCount(0, form.length()) < Secret.LONG
              && before.isEmpty()
              && after.isEmpty();
      byWord.put(
          before + text + after,
          new Form(occurrence, wholeWord, before.length(), after.length(), null));
    }
  }

  private static String withoutLineEnds(String text) {
    return text.replace("\r", "").replace("\n", "");
  }

  /** Returns whether some secret is masked only after the text at which it was found. */
  boolean needsContext() {
    return needsContext;
  }

  /** Returns the pieces of the secrets that are long enough to give something away. */
  synchronized FragmentFinder pieces() {
    if (pieces == null) {
      pieces = new FragmentFinder(Secret.LONG);
      for (Secret secret : secrets) {
        pieces.add(Bytes.utf8(secret.value()).latin1());
      }
    }
    return pieces;
  }

  boolean isEmpty() {
    return forms.isEmpty();
  }

  /** Returns edits that put stars in place of each occurrence. */
  List<Edit> stars(ByteStream stream, EditFinder.Place place, boolean terminal) {
    return edits(stream, place, terminal, occurrence -> Secrets.MASK);
  }

  /** Returns edits that put what {@code mask} returns in place of each occurrence. */
  List<Edit> edits(
      ByteStream stream,
      EditFinder.Place place,
      boolean terminal,
      Function<Occurrence, String> mask) {
    return isEmpty()
        ? List.of()
        : stream.search(
            context,
            window -> Edit.outsidePlaceholders(window, edits(window, place, terminal, mask)));
  }

  private List<Edit> edits(
      String source, EditFinder.Place place, boolean terminal, Function<Occurrence, String> mask) {
    var edits = new ArrayList<Edit>();
    var shown = new VisibleText(source, terminal);
    boolean typed = terminal && place == EditFinder.Place.INPUT;
    for (Hit hit : hits(shown.text())) {
      int start = shown.origin(hit.start);
      int end = shown.origin(hit.end - 1) + 1;
      // Erased keys next to a secret are masked with it, since they are probably a mistyping of it.
      while (typed && shown.hides(start - 1)) {
        start--;
      }
      while (typed && shown.hides(end)) {
        end++;
      }
      String colours =
          place == EditFinder.Place.OUTPUT && end - start > hit.end - hit.start
              ? coloursIn(source.substring(start, end))
              : "";
      edits.add(new Edit(start, end, () -> mask.apply(hit.occurrence) + colours));
    }
    if (shown.hidesText()) {
      for (Hit hit : hits(source)) {
        if (shown.hides(hit.start) || shown.hides(hit.end - 1)) {
          edits.add(new Edit(hit.start, hit.end, () -> mask.apply(hit.occurrence)));
        }
      }
    }
    return edits;
  }

  /** The colour changes within a secret are kept, so that the text after it looks as it did. */
  private static String coloursIn(String text) {
    return VisibleText.COLOUR
        .matcher(text)
        .results()
        .map(found -> found.group())
        .collect(Collectors.joining());
  }

  private List<Hit> hits(String text) {
    if (!prefilter.mayHold(text)) {
      return List.of();
    }
    var hits = new ArrayList<Hit>();
    var lastCounts = new HashMap<Integer, Integer>();
    automaton.search(
        text,
        (word, end, count) -> {
          Form form = forms.get(word);
          int length = form.occurrence.text.length();
          if (count - lastCounts.getOrDefault(word, count - length) < length) {
            return true;
          }
          int last = stepBack(text, end, form.after);
          int start = stepBack(text, last, length);
          boolean broken = last - start > length && !form.occurrence.spaces;
          if (form.wholeWord && (broken || !Secret.isWholeWord(text, start, last))) {
            return false;
          }
          if (form.before > 0
              && form.occurrence.secret.onlyInContext()
              && last < text.length()
              && Secret.isWordChar(text.charAt(last))) {
            return false;
          }
          lastCounts.put(word, count);
          hits.add(
              form.core == null
                  ? new Hit(start, last, form.occurrence)
                  : widened(text, start, last, form.core, form.occurrence.secret));
          return form.before + form.after == 0;
        });
    return hits;
  }

  private static int stepBack(String text, int from, int chars) {
    int at = from;
    for (int left = chars; left > 0; ) {
      left -= Keystrokes.isLineEnd(text.charAt(--at)) ? 0 : 1;
    }
    return at;
  }

  /**
   * Widens a hit to whole groups of four, so that the data still decodes with a made-up value in
   * it.
   */
  private static Hit widened(
      String text, int from, int to, Encodings.Base64Core core, Secret secret) {
    int start = from;
    while (from - start < core.before() && isBase64(text, start - 1)) {
      start--;
    }
    int end = to;
    while (end - to < core.after() && (isBase64(text, end) || text.startsWith("=", end))) {
      end++;
    }
    return new Hit(
        start,
        end,
        new Occurrence(withoutLineEnds(text.substring(start, end)), secret, false, false));
  }

  private static boolean isBase64(String text, int index) {
    return index >= 0
        && index < text.length()
        && (Secret.isWordChar(text.charAt(index)) || "+/-".indexOf(text.charAt(index)) >= 0);
  }
}
