package dev.ccontrol.replay.internal.storage.index;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tapes that agree in launch, kind, tag, scope and call, and so share a tree. Thread-safe.
 *
 * <p>A large group begins with only its <em>samples</em> read: one of each set of tapes that start
 * alike. They are enough for a replay up to its first input, which then tells what else to read.
 */
public final class LaunchGroup {
  /**
   * If more tapes than this may match an input, the whole tree is built, and kept for later calls.
   */
  private static final int MOST_TAPES_FOR_ONE_CALL = 256;

  private final String key;
  private final List<StoredTape> samples = new ArrayList<>();
  private final List<AlikeTapes> unread = new ArrayList<>(0);
  private final Map<Integer, TapeTree> trees = new ConcurrentHashMap<>();
  private volatile @Nullable List<StoredTape> all;

  private LaunchGroup(String key) {
    this.key = key;
  }

  /**
   * Groups tapes that are sorted by id. {@code alike} has, by a sample's id, those it stands for.
   */
  static List<LaunchGroup> of(Collection<StoredTape> tapes, Map<String, AlikeTapes> alike) {
    var byKey = new LinkedHashMap<String, LaunchGroup>();
    for (StoredTape stored : tapes) {
      String key = keyOf(stored.tape());
      byKey.putIfAbsent(key, new LaunchGroup(key));
      LaunchGroup group = requireNonNull(byKey.get(key));
      group.samples.add(stored);
      AlikeTapes others = alike.get(stored.id());
      if (others != null && others.size() > 1) {
        group.unread.add(others);
      }
    }
    return List.copyOf(byKey.values());
  }

  private static String keyOf(Tape tape) {
    return TapeIdentity.launchOf(tape.meta())
        + "\0"
        + tape.meta().call()
        + "\0"
        + (tape.formatVersion() == 0);
  }

  /** Returns a name for the group that stays the same when tapes are loaded again. */
  public String key() {
    return key;
  }

  /** Returns all the tapes, sorted by id, and reads them if need be. */
  public List<StoredTape> tapes() {
    List<StoredTape> tapes = unread.isEmpty() ? samples : all;
    if (tapes == null) {
      tapes = withSamples(read(opening -> true));
      all = tapes;
    }
    return tapes;
  }

  public List<StoredTape> samples() {
    return samples;
  }

  public boolean hasUnreadTapes() {
    return !unread.isEmpty() && all == null;
  }

  private List<StoredTape> read(Predicate<TapeOpening> wanted) {
    var tapes = new ArrayList<StoredTape>();
    for (AlikeTapes alike : unread) {
      tapes.addAll(alike.read(wanted));
    }
    return tapes;
  }

  private List<StoredTape> withSamples(List<StoredTape> others) {
    var byId = new TreeMap<String, StoredTape>();
    for (StoredTape stored : samples) {
      byId.put(stored.id(), stored);
    }
    for (StoredTape stored : others) {
      // A tape may have been given another launch since it was listed.
      if (keyOf(stored.tape()).equals(key)) {
        byId.put(stored.id(), stored);
      }
    }
    return List.copyOf(byId.values());
  }

  /** Returns the first tape, whose launch stands for all. */
  public StoredTape first() {
    return samples.get(0);
  }

  public TapeMeta meta() {
    return first().tape().meta();
  }

  public boolean foreign() {
    return first().tape().formatVersion() == 0;
  }

  public TapeTree tree(boolean terminal, MatchOrder order) {
    return trees.computeIfAbsent(
        (order == MatchOrder.ANY ? 2 : 0) + (terminal ? 1 : 0),
        unused -> new TapeTree(tapes(), terminal, order));
  }

  /** Returns a tree that holds until the first input. */
  public TapeTree treeBeforeInput(boolean terminal) {
    return hasUnreadTapes()
        ? new TapeTree(samples, terminal, MatchOrder.SEQUENCE)
        : tree(terminal, MatchOrder.SEQUENCE);
  }

  /**
   * Returns a tree with every tape that may match input which begins with exactly these bytes, or
   * null if no unread tape may.
   */
  public @Nullable TapeTree treeFor(Bytes input, boolean terminal) {
    if (!hasUnreadTapes()) {
      return tree(terminal, MatchOrder.SEQUENCE);
    }
    List<StoredTape> matching = read(TapeOpening.mayMatch(input));
    if (matching.isEmpty()) {
      return null;
    }
    return matching.size() > MOST_TAPES_FOR_ONE_CALL
        ? tree(terminal, MatchOrder.SEQUENCE)
        : new TapeTree(withSamples(matching), terminal, MatchOrder.SEQUENCE);
  }
}
