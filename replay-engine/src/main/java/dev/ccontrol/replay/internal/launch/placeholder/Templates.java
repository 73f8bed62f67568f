package dev.ccontrol.replay.internal.launch.placeholder;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.terminal.InputReports;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills in and matches one tape's placeholders for one call. */
public final class Templates {
  /** The most that can follow a temporary name within one component of a path. */
  private static final int LONGEST_SUFFIX = 255;

  /** Which placeholders become gaps. */
  private enum Gaps {
    /** Those without a value. */
    OPEN,
    /** Also temporary names with a value, which may be written through a symbolic link. */
    ANY_SPELLING,
    /** The same, but each takes a value whatever is bound, so that a miss can be explained. */
    ANY_VALUE
  }

  private final Tape tape;
  private final Call call;
  private final SecretLookup secrets;
  private final TemporaryLookup temporary;
  private final boolean stars;

  public Templates(Tape tape, Call call) {
    this(tape, call, false);
  }

  private Templates(Tape tape, Call call, boolean stars) {
    this.tape = tape;
    this.call = call;
    this.secrets = new SecretLookup(tape, call);
    this.temporary = new TemporaryLookup(tape, call);
    this.stars = stars;
  }

  /**
   * Returns templates for showing or comparing a tape: each secret that is not given is {@code
   * ***}, and each such temporary name keeps its placeholder.
   */
  public static Templates withStars(Tape tape, Call call) {
    return new Templates(tape, call, true);
  }

  private List<Placeholder> placeholders(String text) {
    List<Placeholder> found = Placeholder.findAll(text);
    return found.isEmpty() || tape.formatVersion() == Tape.FORMAT_VERSION
        ? found
        : found.stream().filter(each -> each.firstFormat() <= tape.formatVersion()).toList();
  }

  /**
   * Returns whether the text holds a secret or a temporary name that this call has not given yet.
   */
  public boolean hasWildcard(String text, Bindings bindings) {
    for (Placeholder placeholder : placeholders(text)) {
      if (isOpen(placeholder, bindings)) {
        return true;
      }
    }
    return false;
  }

  private boolean isOpen(Placeholder placeholder, Bindings bindings) {
    return placeholder.temporaryNumber() > 0
        ? temporary.known(placeholder, bindings) == null
        : placeholder.secretNumber() > 0 && bindings.get(placeholder.secretNumber()) == null;
  }

  /** Returns whether the text holds a temporary name. */
  public boolean hasTemporaryName(String text) {
    for (Placeholder placeholder : placeholders(text)) {
      if (placeholder.temporaryNumber() > 0) {
        return true;
      }
    }
    return false;
  }

  /** Fills in folders, temporary names and secrets. */
  public String expand(String text, Bindings bindings) {
    return placeholders(text).isEmpty() ? text : expand(Bytes.utf8(text), bindings).text();
  }

  public Bytes expand(Bytes data, Bindings bindings) {
    if (data.indexOf('{', 0) < 0) {
      return data;
    }
    String text = data.latin1();
    var parts = new ArrayList<Bytes>();
    int done = 0;
    for (Placeholder placeholder : placeholders(text)) {
      parts.add(data.slice(done, placeholder.start()));
      parts.add(Bytes.utf8(value(placeholder, text, bindings)));
      done = placeholder.end();
    }
    parts.add(data.slice(done, data.length()));
    return Bytes.join(parts);
  }

  /** Returns an exchange with its output and prompt filled in. */
  public Exchange expand(Exchange exchange, Bindings bindings) {
    var output = new ArrayList<Chunk>(exchange.output().size());
    boolean changed = false;
    for (Chunk chunk : exchange.output()) {
      Bytes data = expand(chunk.data(), bindings);
      changed |= !data.equals(chunk.data());
      output.add(chunk.withData(data));
    }
    Precondition pre = exchange.pre();
    String prompt = pre.prompt() == null ? null : expand(pre.prompt(), bindings);
    return changed || !Objects.equals(prompt, pre.prompt())
        ? exchange
            .withOutput(output)
            .withPre(new Precondition(prompt, pre.promptRegex(), pre.stateHash()))
        : exchange;
  }

  /** Returns an exchange with its input filled in too. */
  public Exchange expandAll(Exchange exchange, Bindings bindings) {
    Exchange filled = expand(exchange, bindings);
    if (exchange.input() instanceof Input.Line line) {
      return filled.withInput(new Input.Line(expand(line.text(), bindings), line.echo()));
    }
    return exchange.input() instanceof Input.Raw raw
        ? filled.withInput(new Input.Raw(expand(raw.data(), bindings), raw.echo()))
        : filled;
  }

  private String value(Placeholder placeholder, String text, Bindings bindings) {
    if (placeholder.escaped()) {
      return "{{" + text.substring(placeholder.start() + "{{!".length(), placeholder.end());
    }
    if (placeholder.temporaryNumber() > 0) {
      return stars
          ? Objects.requireNonNullElse(
              temporary.known(placeholder, bindings),
              text.substring(placeholder.start(), placeholder.end()))
          : temporary.shown(placeholder, bindings, example -> expand(example, bindings));
    }
    int number = placeholder.secretNumber();
    if (number == 0) {
      return call.folders().valueOf(placeholder.name());
    }
    return stars
        ? Objects.requireNonNullElse(bindings.get(number), SecretLookup.STARS)
        : secrets.shown(number, placeholder.check(), bindings);
  }

  /**
   * Binds, for the rest of the scope, the secrets and temporary names that this call has given and
   * those that one of the tape's exchanges shows. Call it before the exchange is played.
   */
  public void share(int index, Bindings bindings) {
    shareTemporaryNames(index, bindings);
    if (tape.meta().redacted().isEmpty()) {
      return;
    }
    bindings.values().keySet().forEach(number -> secrets.share(number, null, bindings));
    bindings
        .doubtful()
        .forEach(
            (number, value) ->
                secrets.share(number, call.secretValues().check().of(value), bindings));
    for (Chunk chunk : tape.exchanges().get(index).output()) {
      share(chunk.data(), bindings);
    }
  }

  /** Binds, for the rest of the scope, the secrets that some output shows. */
  private void share(Bytes stored, Bindings bindings) {
    if (stored.indexOf('{', 0) >= 0) {
      for (Placeholder placeholder : placeholders(stored.latin1())) {
        if (placeholder.secretNumber() > 0) {
          secrets.share(placeholder.secretNumber(), placeholder.check(), bindings);
        }
      }
    }
  }

  /** Binds, for the rest of the scope, the secrets and temporary names in a file's path or text. */
  public void shareAll(Bytes stored, Bindings bindings) {
    share(stored, bindings);
    for (Placeholder placeholder : placeholders(stored.latin1())) {
      int number = placeholder.temporaryNumber();
      if (number > 0 && !bindings.temporary().containsKey(number)) {
        temporary.share(
            number, expand(Placeholder.forTemporary(number, Placeholder.Form.PATH), bindings));
      }
    }
  }

  private void shareTemporaryNames(int index, Bindings bindings) {
    // Of calls that ran side by side, only the last exchange settles which tape is meant.
    if (call.scope() != null && (!tape.meta().parallel() || index == tape.exchanges().size() - 1)) {
      bindings.temporary().forEach(temporary::share);
    }
    for (TemporaryName name : tape.meta().temporary()) {
      if (!bindings.temporary().containsKey(name.number()) && shows(index, name.number())) {
        temporary.share(
            name.number(),
            expand(Placeholder.forTemporary(name.number(), Placeholder.Form.PATH), bindings));
      }
    }
  }

  private boolean shows(int index, int temporaryNumber) {
    return tape.exchanges().get(index).output().stream()
        .filter(chunk -> chunk.data().indexOf('{', 0) >= 0)
        .flatMap(chunk -> placeholders(chunk.data().latin1()).stream())
        .anyMatch(found -> found.temporaryNumber() == temporaryNumber);
  }

  /**
   * Explains a mismatch that is due to a secret or temporary name that does not accept every value.
   *
   * @return the reason and its remedy, or null if the texts match or differ in more than that
   */
  public @Nullable String explain(String stored, String received, Bindings bindings) {
    if (!(hasWildcard(stored, bindings) || hasTemporaryName(stored))
        || match(stored, received, bindings) != null) {
      return null;
    }
    Bindings any =
        wildcards(Bytes.utf8(stored), bindings, Gaps.ANY_VALUE).match(Bytes.utf8(received));
    for (Placeholder placeholder : placeholders(stored)) {
      int number = placeholder.secretNumber();
      String value =
          any == null || number == 0 || bindings.get(number) != null ? null : any.get(number);
      if (value != null && !secrets.gap(placeholder, true).accepts(value)) {
        return secrets.restriction(placeholder);
      }
    }
    return any == null ? null : temporary.conflict(any, bindings);
  }

  /**
   * Compares stored text with received text. A secret that has not been given takes a run of
   * characters that {@link SecretLookup} accepts, with white space only if it is the whole text or
   * the recorded one had some.
   *
   * @return the bindings with any new values, or null if the texts differ
   */
  public @Nullable Bindings match(String stored, String received, Bindings bindings) {
    if (!hasWildcard(stored, bindings)) {
      if (expand(stored, bindings).equals(received)) {
        return withScopesNames(stored, bindings);
      }
      if (!hasTemporaryName(stored)) {
        return null;
      }
    }
    return wildcards(Bytes.utf8(stored), bindings, Gaps.ANY_SPELLING).match(Bytes.utf8(received));
  }

  /**
   * Prepares stored bytes that hold a secret or temporary name without a value for being matched.
   */
  public Wildcards wildcards(Bytes stored, Bindings bindings) {
    return wildcards(stored, bindings, Gaps.OPEN);
  }

  private Wildcards wildcards(Bytes stored, Bindings bindings, Gaps which) {
    boolean anyValue = which == Gaps.ANY_VALUE;
    String text = stored.latin1();
    int stripped = InputReports.typed(text, " ").strip().length();
    var literals = new ArrayList<Bytes>();
    var gaps = new ArrayList<Wildcards.Gap>();
    int done = 0;
    for (Placeholder placeholder : placeholders(text)) {
      int number = placeholder.secretNumber();
      if (isOpen(placeholder, bindings)
          || (which != Gaps.OPEN && placeholder.temporaryNumber() > 0)) {
        literals.add(expand(stored.slice(done, placeholder.start()), bindings));
        done = placeholder.end();
        gaps.add(
            number == 0
                ? temporary.gap(
                    placeholder,
                    text.substring(done, Math.min(text.length(), done + LONGEST_SUFFIX)),
                    anyValue)
                : anyValue
                    ? Wildcards.Gap.ofSecret(number, "\r\n", value -> false, value -> true)
                    : secrets.gap(
                        placeholder, stripped == placeholder.end() - placeholder.start()));
      }
    }
    literals.add(expand(stored.slice(done, stored.length()), bindings));
    return new Wildcards(literals, gaps, bindings);
  }

  /** Makes the scope's names the call's own, so that another call's swap cannot change them. */
  private Bindings withScopesNames(String stored, Bindings bindings) {
    Bindings bound = bindings;
    for (Placeholder placeholder : placeholders(stored)) {
      String path =
          placeholder.temporaryNumber() > 0
              ? temporary.bound(placeholder.temporaryNumber(), bound)
              : null;
      bound = path == null ? bound : bound.withTemporary(placeholder.temporaryNumber(), path);
    }
    return bound;
  }

  /**
   * Returns whether these bindings would swap temporary names that the scope had bound by chance.
   */
  public boolean swapsTemporaryNames(Bindings bindings) {
    return temporary.swaps(bindings);
  }

  /** Compares lists item by item, as {@link #match(String, String, Bindings)} does. */
  public @Nullable Bindings match(List<String> stored, List<String> received, Bindings bindings) {
    Bindings bound = stored.size() == received.size() ? bindings : null;
    for (int i = 0; bound != null && i < stored.size(); i++) {
      bound = match(stored.get(i), received.get(i), bound);
    }
    return bound;
  }

  /**
   * Adds the temporary names that a text gives, where a loose rule has already accepted the text.
   */
  public Bindings withTemporaryNames(String stored, String received, Bindings bindings) {
    Bindings bound = hasTemporaryName(stored) ? match(stored, received, bindings) : null;
    return bound == null
        ? bindings
        : new Bindings(bindings.values(), bindings.doubtful(), bound.temporary());
  }

  /**
   * Returns the bindings with a path for a temporary name, or null if either has another partner.
   */
  public @Nullable Bindings bindTemporaryName(int number, String path, Bindings bindings) {
    return temporary.bind(number, path, bindings);
  }
}
