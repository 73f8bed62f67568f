package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.Lookalikes;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Masks the calls of one reading of a log by the rules for tapes. A secret that any call of a scope
 * gives away is masked in all of them. The scope itself learns nothing. Thread-safe.
 */
final class LogMasker {
  /** The parts of a call that may hold secrets, with stars in their place. */
  record Masked(
      @Nullable String scope,
      List<String> args,
      String cwd,
      Map<String, String> env,
      Bytes input) {}

  private record Entry(Call call, List<Exchange> exchanges) {
    Tape tape() {
      return tapeOf(call, exchanges);
    }
  }

  private final Consumer<Secrets> learnFromOtherScopes;
  private final List<Entry> unlearned = new ArrayList<>();
  private final IdentityHashMap<Secrets, Secrets> copies = new IdentityHashMap<>();

  /** {@code learnFromOtherScopes} adds the secrets that are known outside the calls' scope. */
  LogMasker(Consumer<Secrets> learnFromOtherScopes) {
    this.learnFromOtherScopes = learnFromOtherScopes;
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

  /** Adds a call. Masking takes time, so it happens only when the result is asked for. */
  synchronized Supplier<Masked> add(Call call, List<Exchange> exchanges) {
    var entry = new Entry(call, exchanges);
    unlearned.add(entry);
    return () -> mask(entry);
  }

  private synchronized Masked mask(Entry entry) {
    // Asking a call for its secrets learns those of its launch, which must come before any copy.
    unlearned.forEach(each -> each.call.secrets());
    for (Entry each : unlearned) {
      Secrets shared = each.call.secrets();
      if (shared != null) {
        copies.computeIfAbsent(shared, this::widenedCopy).learn(each.tape());
      }
    }
    unlearned.clear();
    Secrets known = copies.get(entry.call.secrets());
    Tape tape = known == null ? entry.tape() : known.mask(entry.tape());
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

  private Secrets widenedCopy(Secrets shared) {
    Secrets copy = shared.copy();
    learnFromOtherScopes.accept(copy);
    return copy;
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
