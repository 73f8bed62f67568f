package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Relates placeholder numbers to values within one scope, or one session outside a scope. All of a
 * scope's tapes give a value the same number, so what one replayed call showed or was given for a
 * number holds for the others. Thread-safe.
 */
public final class SecretValues {
  /**
   * The value that a replay has used for a number.
   *
   * @param callId the call that showed it or was given it
   * @param madeUp whether we made it up
   */
  public record Binding(
      String callId, String value, String kind, boolean doubtful, boolean madeUp) {}

  private final ValueCheck check;
  private final Map<Integer, Binding> bindings = new HashMap<>();

  /** The number of each text, with one char per byte. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private final Map<String, Binding> madeUp = new HashMap<>();
  private int highest;

  public SecretValues() {
    this(new ValueCheck());
  }

  private SecretValues(ValueCheck check) {
    this.check = check;
  }

  public ValueCheck check() {
    return check;
  }

  public synchronized @Nullable Binding get(int number) {
    return bindings.get(number);
  }

  /** Binds a number, unless another call has bound it to a credential. */
  public synchronized void bind(int number, Binding binding) {
    Binding earlier = bindings.get(number);
    if (earlier == null || earlier.doubtful || earlier.callId.equals(binding.callId)) {
      bindings.put(number, binding);
    }
    if (binding.madeUp) {
      madeUp.putIfAbsent(binding.value, binding);
    }
  }

  /** Returns the made-up values that callers have been shown for credentials. */
  public synchronized List<String> madeUpCredentials() {
    return madeUp.values().stream().filter(each -> !each.doubtful).map(Binding::value).toList();
  }

  /** Returns whether callers have been shown any made-up value. */
  public synchronized boolean anyMadeUp() {
    return !madeUp.isEmpty();
  }

  /**
   * Returns whether a text holds a made-up value that callers have been shown, or its base64 or
   * decoding.
   */
  public synchronized boolean holdsMadeUp(String text) {
    return anyMadeUp()
        && (MadeUpValues.MARKS.stream().anyMatch(text::contains)
            || madeUp.keySet().stream().anyMatch(text::contains));
  }

  /**
   * Makes later recordings use this number for this value, as a tape that stays beside them does.
   */
  public synchronized void keepNumber(int number, String value) {
    numbers.putIfAbsent(Bytes.utf8(value).latin1(), number);
  }

  /** Keeps later recordings from using a tape's numbers for other values. */
  public synchronized void reserve(Tape tape) {
    for (MaskedSecret secret : tape.meta().redacted()) {
      highest = Math.max(highest, secret.number());
    }
  }

  /** Returns the number of a text. A text that has none gets the next one above {@code inUse}. */
  synchronized int numberOf(String text, int inUse) {
    highest = Math.max(highest, inUse);
    return numbers.computeIfAbsent(text, unused -> ++highest);
  }

  /** Returns the values that replays have used. A later recording may hold them, and masks them. */
  synchronized List<Binding> replayed() {
    return Stream.concat(
            madeUp.values().stream(), bindings.values().stream().filter(each -> !each.doubtful))
        .toList();
  }

  void inheritMadeUp(SecretValues other) {
    Map<String, Binding> shown = other.copy().madeUp;
    synchronized (this) {
      shown.forEach(madeUp::putIfAbsent);
    }
  }

  synchronized SecretValues copy() {
    var copy = new SecretValues(check);
    copy.bindings.putAll(bindings);
    copy.numbers.putAll(numbers);
    copy.highest = highest;
    copy.madeUp.putAll(madeUp);
    return copy;
  }
}
