package dev.ccontrol.replay.internal.shelf;

import dev.ccontrol.replay.internal.conversation.Identity;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a new recording with a stored tape, whatever the timing of either. */
final class Revision {
  private final Take take;
  private final Identity identity;
  private @Nullable Transcript transcript;

  Revision(Take take) {
    this.take = take;
    this.identity = Identity.of(take.tape());
  }

  Identity identity() {
    return identity;
  }

  private Transcript transcript() {
    if (transcript == null) {
      transcript = Transcript.of(take.tape().exchanges());
    }
    return transcript;
  }

  boolean hasSameIdentity(Tape old) {
    return old.formatVersion() > 0
        && old.meta().call() == take.tape().meta().call()
        && fits(old)
        && identity.equals(Identity.of(old));
  }

  private boolean fits(Tape old) {
    return !take.screenRead() || Objects.equals(old.meta().pty(), take.tape().meta().pty());
  }

  /** Returns whether the old tape already holds all that was recorded. */
  boolean addsNothingTo(Tape old) {
    if (!hasSameIdentity(old) || old.meta().parallel() != take.tape().meta().parallel()) {
      return false;
    }
    Exchange last = take.tape().last();
    Transcript before = Transcript.of(old.exchanges());
    if (!last.cut()) {
      return Objects.equals(last.exit(), old.last().exit()) && transcript().equals(before);
    }
    boolean waitedLonger =
        take.vainWaitMillis() > old.last().durationMillis() || take.endedTape() != null;
    return before.startsWith(transcript()) && !(old.last().cut() && waitedLonger);
  }

  /** Returns whether the old tape was cut, and the recording holds all of it and goes on. */
  boolean continues(Tape old) {
    return old.formatVersion() > 0
        && old.last().exit() == null
        && fits(old)
        && identity.startsWith(Identity.of(old))
        && transcript().startsWith(Transcript.of(old.exchanges()));
  }

  /** Returns the recording with what people added to the tape that it replaces. */
  Tape replacing(Tape old) {
    Tape tape = take.tape();
    TapeMeta meta = tape.meta();
    var fields = new LinkedHashMap<String, @Nullable Object>(old.meta().fields());
    fields.putAll(meta.fields());
    var exchanges = new ArrayList<>(tape.exchanges());
    for (int i = 0; i < Math.min(exchanges.size(), old.exchanges().size()); i++) {
      exchanges.set(i, withAdditions(exchanges.get(i), old.exchanges().get(i)));
    }
    return tape.withNotes(old.notes())
        .withExchanges(exchanges)
        .withMeta(
            meta.toBuilder()
                .fields(fields)
                .latency(meta.latency().isNone() ? old.meta().latency() : meta.latency())
                .errorRate(meta.errorRate() == 0 ? old.meta().errorRate() : meta.errorRate())
                .seed(meta.seed() == null ? old.meta().seed() : meta.seed())
                .build());
  }

  private static Exchange withAdditions(Exchange fresh, Exchange old) {
    Exchange merged = fresh;
    if (old.pre().promptRegex() != null && Objects.equals(fresh.input(), old.input())) {
      merged =
          merged.withPre(
              new Precondition(
                  fresh.pre().prompt(), old.pre().promptRegex(), fresh.pre().stateHash()));
    }
    for (var annotation : old.annotations().entrySet()) {
      String name = annotation.getKey();
      if (!fresh.annotations().containsKey(name)
          && !Set.of("outputBytes", "masked", Exchange.PASSWORD_PROMPT).contains(name)) {
        merged = merged.withAnnotation(name, annotation.getValue());
      }
    }
    return merged;
  }
}
