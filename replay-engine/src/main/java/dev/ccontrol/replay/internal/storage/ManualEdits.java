package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries what people added to a tape by hand over to a new recording of it. */
public final class ManualEdits {
  private static final Set<String> OUR_ANNOTATIONS =
      Set.of(
          "outputBytes",
          Annotations.MASKED,
          Annotations.TYPED_AHEAD,
          Annotations.CR_LF,
          Annotations.WATCHED,
          Annotations.SETTLED,
          Annotations.BUSY,
          Annotations.READY,
          Annotations.NOT_INSTALLED,
          Exchange.PASSWORD_PROMPT);

  private ManualEdits() {}

  public static boolean hasUsersAnnotations(Exchange exchange) {
    return !OUR_ANNOTATIONS.containsAll(exchange.annotations().keySet());
  }

  /**
   * Returns the new recording with the old tape's comments, fields, settings, patterns and
   * annotations.
   */
  public static Tape carryOver(Tape old, Tape fresh) {
    TapeMeta meta = fresh.meta();
    var fields = new LinkedHashMap<String, @Nullable Object>(old.meta().fields());
    fields.putAll(meta.fields());
    var exchanges = new ArrayList<>(fresh.exchanges());
    for (int i = 0; i < old.exchanges().size(); i++) {
      int place = Math.min(i, exchanges.size() - 1);
      exchanges.set(place, carryOver(old.exchanges().get(i), exchanges.get(place)));
    }
    return fresh
        .withNotes(old.notes())
        .withExchanges(exchanges)
        .withMeta(
            meta.toBuilder()
                .fields(fields)
                .latency(meta.latency().isNone() ? old.meta().latency() : meta.latency())
                .errorRate(meta.errorRate() == 0 ? old.meta().errorRate() : meta.errorRate())
                .seed(meta.seed() == null ? old.meta().seed() : meta.seed())
                .build());
  }

  private static Exchange carryOver(Exchange old, Exchange fresh) {
    Exchange merged = fresh;
    if (old.pre().promptRegex() != null && Objects.equals(fresh.input(), old.input())) {
      merged =
          merged.withPre(
              new Precondition(
                  fresh.pre().prompt(), old.pre().promptRegex(), fresh.pre().stateHash()));
    }
    for (var annotation : old.annotations().entrySet()) {
      if (!fresh.annotations().containsKey(annotation.getKey())
          && !OUR_ANNOTATIONS.contains(annotation.getKey())) {
        merged = merged.withAnnotation(annotation.getKey(), annotation.getValue());
      }
    }
    return merged;
  }
}
