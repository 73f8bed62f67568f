package dev.ccontrol.replay.internal.storage.index;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program's tapes that have the same stored arguments. They are read when first needed.
 * Thread-safe.
 */
public final class ArgsBucket {
  /** Fewer tapes than this are simply all read. */
  private static final int TAPES_WORTH_INDEXING = 20;

  private final List<String> args;
  private final TapeOpening.@Nullable Index openings;
  private final List<TapeHeader> headers = new ArrayList<>(1);
  private final Function<String, Optional<StoredTape>> reader;
  private final NavigableMap<String, StoredTape> tapes = new TreeMap<>();
  private final Set<String> tried = new HashSet<>();
  private boolean changedSinceListing;
  private volatile List<String> problems = List.of();
  private @Nullable List<LaunchGroup> groups;
  private boolean read;

  ArgsBucket(
      List<String> args,
      Function<String, Optional<StoredTape>> reader,
      TapeOpening.@Nullable Index openings) {
    this.openings = openings;
    this.args = args;
    this.reader = reader;
  }

  /** Adds a tape to those that will be read, before the bucket is shared. */
  void list(TapeHeader header) {
    headers.add(header);
  }

  public List<String> args() {
    return args;
  }

  /** Returns the id of one of the tapes, without reading any; null if all are gone. */
  public synchronized @Nullable String anyId() {
    return !tapes.isEmpty()
        ? tapes.firstKey()
        : read || headers.isEmpty() ? null : headers.get(0).id();
  }

  public synchronized List<LaunchGroup> groups() {
    if (groups == null) {
      Map<String, AlikeTapes> alike =
          read || openings == null || headers.size() < TAPES_WORTH_INDEXING
              ? null
              : readSamples(openings);
      if (alike == null || changedSinceListing) {
        readTapes();
        alike = Map.of();
      }
      groups = LaunchGroup.of(tapes.values(), alike);
    }
    return groups;
  }

  /** Reads the first of each set of tapes that start alike, and returns the sets by its id. */
  private Map<String, AlikeTapes> readSamples(TapeOpening.Index index) {
    var byStart = new HashMap<Long, AlikeTapes>();
    var bySample = new HashMap<String, AlikeTapes>();
    for (TapeHeader header : headers) {
      TapeOpening opening = index.openingOf(header);
      AlikeTapes alike = opening == null ? null : byStart.get(opening.start());
      if (alike == null && read(header) != null && opening != null) {
        alike = new AlikeTapes(this);
        byStart.put(opening.start(), alike);
        bySample.put(header.id(), alike);
      }
      if (alike != null && opening != null) {
        alike.add(header, opening);
      }
    }
    return bySample;
  }

  public synchronized List<StoredTape> tapes() {
    readTapes();
    return List.copyOf(tapes.values());
  }

  /** Returns what was wrong with tapes that turned out damaged when they were read. */
  List<String> problems() {
    return problems;
  }

  /** Returns a copy without some tapes and with others. */
  synchronized ArgsBucket changed(Collection<String> removed, Collection<StoredTape> added) {
    readTapes();
    var copy = new ArgsBucket(args, reader, null);
    copy.read = true;
    copy.problems = problems;
    copy.tapes.putAll(tapes);
    removed.forEach(copy.tapes::remove);
    added.forEach(stored -> copy.tapes.put(stored.id(), stored));
    return copy;
  }

  private void readTapes() {
    if (!read) {
      for (TapeHeader header : headers) {
        read(header);
      }
      read = true;
    }
  }

  /** Returns one of the tapes, or null if it is gone or damaged. */
  synchronized @Nullable StoredTape read(TapeHeader header) {
    String id = header.id();
    if (!tried.contains(id)) {
      try {
        Optional<StoredTape> stored = reader.apply(id);
        if (stored.isPresent()) {
          changedSinceListing |= !stored.get().version().equals(header.version());
          // Keeps the version from the listing, so that a tape edited since then is never replaced.
          tapes.put(id, new StoredTape(id, header.version(), stored.get().tape()));
        }
      } catch (ReplayException e) {
        if (e.code() != ErrorCode.E_TAPE_INVALID) {
          throw e;
        }
        problems = Stream.concat(problems.stream(), Stream.of(e.detail())).toList();
      }
      tried.add(id);
    }
    return tapes.get(id);
  }
}
