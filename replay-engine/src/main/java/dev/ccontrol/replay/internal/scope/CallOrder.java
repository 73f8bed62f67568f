package dev.ccontrol.replay.internal.scope;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds a replay to the order of a scope's calls. An answer may depend on the calls before it, so
 * each tape names in {@code meta.after} the steps that must have ended first.
 *
 * <p>Not thread-safe; its scope guards it.
 */
final class CallOrder {
  /**
   * A call's place in the order. {@code earlier} has a bit, from 0, for every step that precedes
   * it.
   */
  record Place(int step, List<Integer> after, BitSet earlier) {
    boolean follows(Place other) {
      return earlier.get(other.step - 1);
    }
  }

  private final Supplier<List<StoredTape>> loader;
  private final BitSet played = new BitSet();
  private @Nullable List<StoredTape> stored;

  /** The loader reads all the tapes of the scope, and is called only when they are needed. */
  CallOrder(Supplier<List<StoredTape>> loader) {
    this.loader = loader;
  }

  /** Returns the scope's stored tapes with this tag. */
  List<StoredTape> stored(@Nullable String tag) {
    if (stored == null) {
      stored = loader.get();
    }
    return stored.stream().filter(each -> Objects.equals(each.tape().meta().tag(), tag)).toList();
  }

  /** Returns the steps that a call demands, directly or through others. */
  BitSet stepsBefore(TapeMeta call) {
    var steps = new BitSet();
    call.after().forEach(steps::set);
    stored(call.tag()).stream()
        .map(each -> each.tape().meta())
        .sorted(Comparator.comparingInt(TapeMeta::step).reversed())
        .forEachOrdered(
            meta -> {
              if (steps.get(meta.step())) {
                meta.after().forEach(steps::set);
              }
            });
    return steps;
  }

  void played(TapeMeta call) {
    played.set(call.step());
  }

  /**
   * Returns the earliest call that must end before this one and has not, unless its tape is gone.
   */
  @Nullable StoredTape passedOver(TapeMeta call) {
    if (call.after().stream().allMatch(played::get)) {
      return null;
    }
    var unplayed = new HashMap<Integer, StoredTape>();
    stored(call.tag()).forEach(each -> unplayed.put(each.tape().meta().step(), each));
    unplayed.keySet().removeIf(step -> played.get(step) || step == call.step());
    StoredTape earliest = null;
    for (TapeMeta later = call; ; later = earliest.tape().meta()) {
      Optional<Integer> step = later.after().stream().filter(unplayed::containsKey).findFirst();
      if (step.isEmpty()) {
        return earliest;
      }
      earliest = requireNonNull(unplayed.remove(step.get()));
    }
  }
}
