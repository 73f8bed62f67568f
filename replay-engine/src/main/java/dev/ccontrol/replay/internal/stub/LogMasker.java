package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.Lookalikes;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Masks the calls of one reading of a log by the rules for tapes. A secret that any of them gives
 * away is masked in all of them. Their scope learns nothing from this. Thread-safe.
 */
final class LogMasker {
  /** The parts of a call that may hold secrets, with stars in their place. */
  record Masked(
      @Nullable String scope,
      List<String> args,
      String cwd,
      Map<String, String> env,
      Bytes input) {}

  /** A call, with its input as {@link InputHistory} gives it and its {@link OutputStart}. */
  record Entry(Call call, List<Exchange> exchanges, List<Chunk> output) {}

  private final Consumer<Secrets> learnFromOtherScopes;
  private final List<Entry> entries;

  /** Finding the secrets takes time, so it is put off until a call is first masked. */
  private @Nullable Secrets revealed;

  /** For the secrets of a scope, or of a call outside one: a copy, with all that is revealed. */
  private final IdentityHashMap<Secrets, Secrets> widened = new IdentityHashMap<>();

  /** {@code learnFromOtherScopes} adds the secrets that are known outside the calls' scope. */
  LogMasker(List<Entry> entries, Consumer<Secrets> learnFromOtherScopes) {
    this.entries = entries;
    this.learnFromOtherScopes = learnFromOtherScopes;
  }

  /** Returns a masker that knows the secrets of some more calls. */
  LogMasker with(Collection<Entry> more) {
    return new LogMasker(
        Stream.concat(entries.stream(), more.stream()).toList(), learnFromOtherScopes);
  }

  /** Returns a logged call as a tape, which is what secrets are found and masked in. */
  static Tape tapeOf(Call call, List<Exchange> exchanges) {
    return Lookalikes.escape(
        Tape.of(
            call.meta().toBuilder()
                .env(call.launch().env())
                .cwd(call.folders().valueOf("cwd"))
                .build(),
            exchanges));
  }

  synchronized Masked mask(Entry entry) {
    Secrets own = entry.call.secrets();
    Secrets known = own == null ? null : widened.computeIfAbsent(own, this::widen);
    Tape plain = tapeOf(entry.call, entry.exchanges);
    Tape tape = known == null ? plain : known.mask(plain);
    var env = new TreeMap<>(Objects.requireNonNull(tape.meta().env()));
    env.replaceAll((name, value) -> starred(value));
    String scope = entry.call.scope();
    return new Masked(
        known == null || scope == null ? scope : known.mask(scope),
        tape.meta().args().stream().map(LogMasker::starred).toList(),
        starred(Objects.requireNonNull(tape.meta().cwd())),
        env,
        Bytes.ofLatin1(starred(InputHistory.inputOf(tape.exchanges()).latin1())));
  }

  private Secrets widen(Secrets own) {
    if (revealed == null) {
      revealed = learnAll(own.copy());
    }
    Secrets copy = own.copy();
    copy.inherit(revealed);
    return copy;
  }

  private Secrets learnAll(Secrets all) {
    // Asking a call for its secrets learns those of its launch, so all are asked first.
    List<Secrets> ofCalls =
        entries.stream().flatMap(each -> Stream.ofNullable(each.call.secrets())).toList();
    ofCalls.stream().distinct().forEach(all::inherit);
    learnFromOtherScopes.accept(all);
    for (Entry each : entries) {
      all.learn(tapeOf(each.call, each.exchanges));
      if (!each.output.isEmpty()) {
        all.learn(tapeOf(each.call, List.of(Exchange.of(null).withOutput(each.output))));
      }
    }
    return all;
  }

  /** Turns placeholders into stars, and escaped look-alikes back into what they were. */
  private static String starred(String text) {
    var result = new StringBuilder();
    int at = 0;
    for (Placeholder found : Placeholder.findAll(text)) {
      result.append(text, at, found.start());
      result.append(
          found.escaped() ? "{{" + text.substring(found.start() + 3, found.end()) : "***");
      at = found.end();
    }
    return result.append(text, at, text.length()).toString();
  }
}
