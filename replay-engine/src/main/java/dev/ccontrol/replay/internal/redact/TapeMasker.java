package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Puts placeholders in place of the secrets in one tape, and lists them in {@code meta.redacted}.
 */
final class TapeMasker implements EditFinder {
  /** Matches the placeholder of any secret. */
  static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{secret:[0-9:]+}}");

  private static final Pattern PLAIN_WORD =
      Pattern.compile("[A-Z]?[a-z]{1,16}(?:[-_][a-z]{1,16})?|[A-Z]{1,12}");

  private final Tape tape;
  private final SecretFinder finder;
  private final List<PlacedSecret> placed;
  private final Map<Secret, SecretFinder> placedFinders = new HashMap<>();
  private final SecretValues values;
  private final Predicate<Secret> isInItsVariable;
  private final boolean terminal;
  private final Map<String, String> placeholders = new HashMap<>();
  private final Map<Integer, String> echoable = new HashMap<>();
  private final Map<Integer, MaskedSecret> redacted = new LinkedHashMap<>();
  private final Set<Long> inExchange = new TreeSet<>();
  private int highestInUse = -1;

  /**
   * Prepares to mask a tape whose look-alikes are escaped.
   *
   * @param finder finds the secrets that are masked everywhere
   * @param placed the secrets that are masked only at their places
   * @param values gives the numbers
   * @param isInItsVariable tells whether a replay should take a secret from the variable it names
   */
  TapeMasker(
      Tape tape,
      SecretFinder finder,
      List<PlacedSecret> placed,
      SecretValues values,
      Predicate<Secret> isInItsVariable) {
    this.tape = tape;
    this.finder = finder;
    this.placed = placed;
    this.values = values;
    this.isInItsVariable = isInItsVariable;
    this.terminal = tape.meta().kind() != TapeKind.PIPES;
    tape.meta().redacted().forEach(secret -> redacted.put(secret.number(), secret));
  }

  /** Returns the tape with its secrets masked, or nothing if it has none. */
  Optional<Tape> masked() {
    Tape result =
        FreeTextFields.change(
            TapeRewriter.rewrite(tape, this), (name, text) -> edit(name + "=", text));
    if (placeholders.isEmpty()) {
      return Optional.empty();
    }
    TapeMeta meta = result.meta().toBuilder().redacted(List.copyOf(redacted.values())).build();
    List<Exchange> exchanges =
        terminal ? RedrawMasker.withoutFragments(result.exchanges(), echoable) : result.exchanges();
    return Optional.of(result.withMeta(meta).withExchanges(exchanges));
  }

  @Override
  public List<Edit> edits(ByteStream text, Place place) {
    if (place == Place.OUTPUT) {
      // The numbers so far came from arguments and variables, which belong to no exchange.
      inExchange.clear();
    }
    var edits = new ArrayList<>(search(finder, text, place));
    for (PlacedSecret each : placed) {
      if (place == Place.OUTPUT && each.place() == place) {
        edits.addAll(search(each, text));
      }
    }
    return Edit.disjoint(edits);
  }

  @Override
  public List<Edit> inputEdits(ByteStream keys, int firstExchange) {
    var edits = new ArrayList<>(edits(keys, Place.INPUT));
    int lastExchange = firstExchange + keys.partAt(keys.length());
    for (PlacedSecret each : placed) {
      if (each.place() == Place.INPUT
          && each.first() <= lastExchange
          && each.last() >= firstExchange) {
        for (Edit edit : search(each, keys)) {
          int index = firstExchange + keys.partAt(edit.end() - 1);
          if (index >= each.first() && index <= each.last()) {
            edits.add(edit);
          }
        }
      }
    }
    return Edit.disjoint(edits);
  }

  @Override
  public String edit(CharSequence before, String value) {
    if (!finder.needsContext()) {
      return edit(value);
    }
    Bytes context =
        Bytes.utf8(
            before
                .subSequence(Math.max(0, before.length() - 2 * Secret.CONTEXT), before.length())
                .toString());
    Bytes own = Bytes.utf8(value);
    var edits = new ArrayList<>(search(finder, ByteStream.of(value), Place.VALUE));
    for (Edit edit : search(finder, new ByteStream(List.of(context, own)), Place.VALUE)) {
      if (edit.start() >= context.length()) {
        edits.add(edit.shifted(-context.length()));
      }
    }
    return edits.isEmpty() ? value : EditApplier.apply(own, Edit.disjoint(edits)).text();
  }

  private List<Edit> search(PlacedSecret one, ByteStream text) {
    Secret secret = one.secret();
    if (!secret.value().equals(PlacedSecret.WHOLE_STREAM)) {
      return search(
          placedFinders.computeIfAbsent(secret, unused -> SecretFinder.of(List.of(secret))),
          text,
          one.place());
    }
    Bytes all = text.slice(0, text.length());
    var whole = new SecretFinder.Occurrence(all.latin1(), secret, false, true);
    return all.isEmpty() || (one.place() == Place.OUTPUT && all.isUtf8())
        ? List.of()
        : List.of(new Edit(0, all.length(), () -> placeholderFor(whole, one.place())));
  }

  private List<Edit> search(SecretFinder with, ByteStream text, Place place) {
    return with.edits(
        text,
        place,
        terminal && (place == Place.INPUT || place == Place.OUTPUT),
        found -> placeholderFor(found, place));
  }

  @Override
  public boolean needsDelimiter() {
    return true;
  }

  @Override
  public void beforeJoining(List<Exchange> typing, int lastKey, Bytes keys) {
    if (terminal) {
      RedrawMasker.collapse(typing, lastKey, keys);
    }
  }

  @Override
  public Exchange edited(Exchange exchange) {
    Precondition pre = exchange.pre();
    Exchange result = exchange;
    if (pre.promptRegex() != null) {
      String regex = edit(pre.promptRegex());
      if (!regex.equals(pre.promptRegex())) {
        result =
            exchange.withPre(
                new Precondition(
                    pre.prompt(), PLACEHOLDER.matcher(regex).replaceAll(".*"), pre.stateHash()));
      }
    }
    if (inExchange.isEmpty()) {
      return result;
    }
    if (exchange.annotations().get(Annotations.MASKED) instanceof List<?> earlier) {
      earlier.stream()
          .filter(Number.class::isInstance)
          .forEach(number -> inExchange.add(((Number) number).longValue()));
    }
    result = result.withAnnotation(Annotations.MASKED, List.copyOf(inExchange));
    inExchange.clear();
    return result;
  }

  private String placeholderFor(SecretFinder.Occurrence occurrence, Place place) {
    Secret secret = occurrence.secret();
    String key = occurrence.key();
    int number = values.numberOf(key, highestInUse());
    inExchange.add((long) number);
    return placeholders.computeIfAbsent(
        key,
        unused -> {
          String value = Bytes.ofLatin1(occurrence.text()).text();
          addRedactedEntry(
              number,
              secret,
              value,
              occurrence.verbatim(),
              occurrence.spaces(),
              place == Place.OUTPUT || place == Place.FILE);
          if (!secret.kind().equals(HiddenInputs.KIND) && !secret.onlyInContext()) {
            echoable.put(number, occurrence.text());
          }
          return Placeholder.forSecret(number, secret.doubtful() ? values.check().of(value) : null);
        });
  }

  /**
   * Adds an entry to {@code meta.redacted}.
   *
   * @param verbatim whether the value is the secret itself, which is what its variable holds
   * @param printed whether the tape shows it before the caller gives it. Only then is a value made
   *     up for it, so only then is its form stored.
   */
  private void addRedactedEntry(
      int number, Secret secret, String value, boolean verbatim, boolean spaces, boolean printed) {
    if (redacted.containsKey(number)) {
      return;
    }
    String env =
        verbatim && secret.env() != null && isInItsVariable.test(secret) ? secret.env() : null;
    String form = null;
    if (env != null && !secret.onlyInContext() && PLAIN_WORD.matcher(value).matches()) {
      form = MadeUpValues.WORD;
    } else if (printed) {
      form = MadeUpValues.formOf(value, secret.kind());
    }
    form = tape.formatVersion() < 2 ? null : form;
    String decoded =
        MadeUpValues.BASE64.equals(form) && !secret.doubtful() ? Encodings.base64Text(value) : null;
    int encodes = decoded == null ? 0 : values.numberOf(decoded, highestInUse());
    redacted.put(number, new MaskedSecret(number, secret.kind(), env, spaces, form, encodes));
    if (decoded != null) {
      addRedactedEntry(
          encodes,
          secret,
          decoded,
          decoded.equals(secret.value()),
          decoded.chars().anyMatch(Character::isWhitespace),
          Encodings.base64Text(decoded) == null);
    }
  }

  /** Returns the highest number that the tape had. A placeholder written by hand is in no list. */
  private int highestInUse() {
    if (highestInUse < 0) {
      var highest = new AtomicInteger(redacted.keySet().stream().max(Integer::compare).orElse(0));
      Function<String, List<Edit>> look =
          window -> {
            Placeholder.findAll(window)
                .forEach(found -> highest.accumulateAndGet(found.secretNumber(), Math::max));
            return List.of();
          };
      TapeRewriter.rewrite(tape, (text, place) -> text.search(ByteStream.CONTEXT, look));
      highestInUse = highest.get();
    }
    return highestInUse;
  }
}
