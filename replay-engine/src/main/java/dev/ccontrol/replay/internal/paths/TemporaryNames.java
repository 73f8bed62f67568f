package dev.ccontrol.replay.internal.paths;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The temporary names of one scope, or of one call outside a scope, and their numbers. A number has
 * one name and a name has one number, in recording and in replay. A name is known by its real path,
 * with one char per byte and without an extension. Thread-safe.
 */
public final class TemporaryNames {
  /** How each name was first written. */
  private final Map<String, String> spellings = new HashMap<>();

  /** Paths further down that were not temporary names when first seen, and so never are. */
  private final Set<String> ordinary = new HashSet<>();

  /** The names that are recognized without their folder too. */
  private final Set<String> random = new LinkedHashSet<>();

  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<Integer, String> paths = new HashMap<>();

  /**
   * The numbers that were bound by calls which looked alike and ran side by side. Which of them got
   * which tape was chance, so a later call may put that right.
   */
  private final Set<Integer> byChance = new HashSet<>();

  private boolean anySwapped;
  private int highest;

  synchronized void add(String realPath, String spelling) {
    String known = spellings.putIfAbsent(realPath, spelling);
    if (realPath.equals(known)) {
      spellings.put(realPath, spelling);
    }
    if (known == null && NameShape.looksRandom(realPath.substring(realPath.lastIndexOf('/') + 1))) {
      random.add(realPath);
    }
  }

  synchronized @Nullable String spelling(String realPath) {
    return spellings.get(realPath);
  }

  synchronized void addOrdinary(String realPath) {
    ordinary.add(realPath);
  }

  synchronized boolean isOrdinary(String realPath) {
    return ordinary.contains(realPath);
  }

  synchronized boolean isEmpty() {
    return spellings.isEmpty();
  }

  synchronized List<String> randomOnes() {
    return List.copyOf(random);
  }

  /** Returns a name's number. A name that has none gets the next. */
  synchronized int assignNumber(String realPath) {
    if (!numbers.containsKey(realPath)) {
      bind(highest + 1, realPath, spellings.getOrDefault(realPath, realPath));
    }
    return numberOf(realPath);
  }

  /** Returns a name's number, or 0. */
  synchronized int numberOf(String realPath) {
    return numbers.getOrDefault(realPath, 0);
  }

  synchronized List<Integer> numbers() {
    return List.copyOf(paths.keySet());
  }

  synchronized @Nullable String pathOf(int number) {
    return paths.get(number);
  }

  /** Gives a name a number, unless either is taken. */
  synchronized void bind(int number, String realPath, String spelling) {
    if (!paths.containsKey(number) && !numbers.containsKey(realPath)) {
      paths.put(number, realPath);
      numbers.put(realPath, number);
      reserve(number);
    }
    add(realPath, spelling);
  }

  /**
   * Returns whether a replay may use a name for a number.
   *
   * @param parallel whether its tape is one of several that look alike and ran side by side. After
   *     a swap, the tapes that are left over may have any number.
   */
  synchronized boolean mayBind(int number, String realPath, boolean parallel) {
    int other = numberOf(realPath);
    return other == number || (parallel && anySwapped) || (isOpen(number) && isOpen(other));
  }

  private boolean isOpen(int number) {
    return !paths.containsKey(number) || byChance.contains(number);
  }

  /**
   * Binds a name that a replay has used, and swaps it with another if both were bound by chance.
   */
  synchronized void bindReplayed(int number, String realPath, String spelling, boolean parallel) {
    int other = numberOf(realPath);
    if (other != number && isOpen(number) && isOpen(other)) {
      String displaced = paths.remove(number);
      paths.remove(other);
      numbers.remove(realPath);
      anySwapped |= displaced != null || other > 0;
      if (displaced != null) {
        numbers.remove(displaced);
        if (other > 0) {
          bind(other, displaced, spellings.getOrDefault(displaced, displaced));
        }
      }
      byChance.add(number);
    }
    bind(number, realPath, spelling);
    if (!parallel && numberOf(realPath) == number) {
      byChance.remove(number);
    }
  }

  /** Keeps new names from getting this number or a lower one. */
  public synchronized void reserve(int number) {
    highest = Math.max(highest, number);
  }

  /** Returns a copy that can change without touching this. */
  public synchronized TemporaryNames copy() {
    var copy = new TemporaryNames();
    copy.spellings.putAll(spellings);
    copy.ordinary.addAll(ordinary);
    copy.random.addAll(random);
    copy.numbers.putAll(numbers);
    copy.paths.putAll(paths);

    copy.highest = highest;
    return copy;
  }
}
