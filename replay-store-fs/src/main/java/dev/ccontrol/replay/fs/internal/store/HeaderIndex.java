package dev.ccontrol.replay.fs.internal.store;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Lists a folder's headers, and reads a file again only when it may have changed. Thread-safe. */
final class HeaderIndex {
  /** Below both of these, reading the tapes is about as quick as reading a cache. */
  private static final int TAPES_WORTH_CACHING = 100;

  private static final long BYTES_WORTH_CACHING = 1 << 20;

  private static final Comparator<TapeHeader> BY_ID = Comparator.comparing(TapeHeader::id);

  private final StoreContext context;

  /** Readable tapes that are old enough for any further change to alter their stamp. */
  private Map<String, HeaderCache.Known> settled = new HashMap<>();

  /** Tapes that were parsed for their header, kept so that reading them does not parse again. */
  private final Map<String, SoftReference<StoredTape>> parsed = new ConcurrentHashMap<>();

  private @Nullable Path root;
  private @Nullable HeaderCache cache;

  /** A cache that a commit outdated is written again on closing, and not after every commit. */
  private boolean cacheDropped;

  HeaderIndex(StoreContext context) {
    this.context = context;
  }

  /** Returns the headers of the tapes as they are now, sorted by id. */
  synchronized List<TapeHeader> list(Path realRoot) throws IOException {
    enter(realRoot);
    long now = System.currentTimeMillis();
    List<TapeFolder.Entry> entries = TapeFolder.walk(realRoot, "");
    var headers = new ArrayList<TapeHeader>(entries.size());
    if (allSettled(entries)) {
      // The cache file is sorted by id, so sorting its entries again is cheap.
      for (HeaderCache.Known known : settled.values()) {
        headers.add(known.header());
      }
      headers.sort(BY_ID);
      return Collections.unmodifiableList(headers);
    }
    var damaged = new ArrayList<Damage>();
    var current = new HashMap<String, HeaderCache.Known>(entries.size() * 2);
    boolean learned = false;
    long bytes = 0;
    for (TapeFolder.Entry entry : entries) {
      bytes += entry.stamp().size();
      HeaderCache.Known known = settled.get(entry.id());
      if (known == null || !known.stamp().sameAs(entry.stamp())) {
        StoredTape stored = examine(realRoot, entry, damaged);
        if (stored == null) {
          continue;
        }
        TapeHeader header = headerOf(stored);
        if (entry.stamp().isLink() || !entry.stamp().settledAt(now)) {
          headers.add(header);
          continue;
        }
        TapeOpening opening =
            cache != null && entries.size() >= TAPES_WORTH_CACHING
                ? Openings.of(stored.tape(), context.codec())
                : null;
        known = new HeaderCache.Known(header, entry.stamp(), opening);
        learned = true;
      }
      headers.add(known.header());
      current.put(entry.id(), known);
    }
    if (cache != null && (learned || current.size() != settled.size())) {
      if (entries.size() >= TAPES_WORTH_CACHING || bytes >= BYTES_WORTH_CACHING) {
        cache.save(current.values());
      } else {
        cache.delete();
      }
    }
    settled = current;
    addDamaged(headers, damaged);
    headers.sort(BY_ID);
    return Collections.unmodifiableList(headers);
  }

  /** Returns the headers of some of the tapes, sorted by id. */
  synchronized List<TapeHeader> list(Path realRoot, List<TapeFolder.Entry> entries) {
    enter(realRoot);
    var headers = new ArrayList<TapeHeader>();
    var damaged = new ArrayList<Damage>();
    for (TapeFolder.Entry entry : entries) {
      HeaderCache.Known known = settled.get(entry.id());
      if (known != null && known.stamp().sameAs(entry.stamp())) {
        headers.add(known.header());
      } else {
        StoredTape stored = examine(realRoot, entry, damaged);
        if (stored != null) {
          headers.add(headerOf(stored));
        }
      }
    }
    addDamaged(headers, damaged);
    headers.sort(BY_ID);
    return Collections.unmodifiableList(headers);
  }

  private static TapeHeader headerOf(StoredTape stored) {
    return TapeHeader.of(stored.id(), stored.version(), stored.tape().meta());
  }

  synchronized @Nullable TapeOpening openingOf(TapeHeader header) {
    HeaderCache.Known known = settled.get(header.id());
    return known != null && known.header().version().equals(header.version())
        ? known.opening()
        : null;
  }

  private boolean allSettled(List<TapeFolder.Entry> entries) {
    for (TapeFolder.Entry entry : entries) {
      HeaderCache.Known known = settled.get(entry.id());
      if (known == null || !known.stamp().sameAs(entry.stamp())) {
        return false;
      }
    }
    return entries.size() == settled.size();
  }

  private void enter(Path realRoot) {
    if (realRoot.equals(root)) {
      return;
    }
    root = realRoot;
    cache = HeaderCache.of(realRoot, context.environment());
    if (cache != null && context.filtered()) {
      // A cache from before the filter would reveal arguments that are now encrypted.
      cache.delete();
      cache = null;
    }
    settled = cache == null ? new HashMap<>() : cache.load();
  }

  private record Damage(String id, String version, String problem, Set<String> programs) {}

  /** Returns a tape, or null if it is gone or was added to the damaged ones. */
  private @Nullable StoredTape examine(
      Path realRoot, TapeFolder.Entry entry, List<Damage> damaged) {
    String id = entry.id();
    Bytes document = Bytes.EMPTY;
    String version = null;
    String problem;
    try {
      Path file = entry.stamp().isLink() ? TapeFolder.file(realRoot, id) : entry.path();
      StoredTape stored = unchanged(parsed.get(id), file);
      if (stored == null) {
        document = TapeFiles.read(id, file);
        version = TapeFiles.version(document);
        stored = new StoredTape(id, version, context.codec().decode(id, document));
        parsed.put(id, new SoftReference<>(stored));
      }
      return stored;
    } catch (NoSuchFileException e) {
      if (!entry.stamp().isLink()) {
        return null;
      }
      problem = id + ": it is a symbolic link to nothing; restore its target or delete it";
    } catch (IOException e) {
      problem = id + ": it cannot be read: " + FileErrors.reason(e);
    } catch (ReplayException e) {
      if (version != null && e.code() != ErrorCode.E_TAPE_INVALID) {
        throw e; // The filter failed, which does not mean that the tape is damaged.
      }
      problem = e.detail();
    }
    String unread = "unread-" + entry.stamp().changed() + "-" + entry.stamp().size();
    damaged.add(
        new Damage(
            id,
            Objects.requireNonNullElse(version, unread),
            problem,
            DamagedTapes.programsIn(document)));
    return null;
  }

  private static void addDamaged(List<TapeHeader> headers, List<Damage> damaged) {
    if (damaged.isEmpty()) {
      return;
    }
    Set<String> mixedFolders = DamagedTapes.mixedFolders(headers);
    for (Damage damage : damaged) {
      String program = DamagedTapes.program(damage.id(), damage.programs(), mixedFolders);
      headers.add(TapeHeader.damaged(damage.id(), damage.version(), program, damage.problem()));
    }
  }

  /**
   * Reads a tape. If {@link #list} has parsed it and the file is unchanged, it is not parsed again.
   */
  StoredTape read(String id, Path file) throws IOException {
    StoredTape stored = unchanged(parsed.remove(id), file);
    if (stored != null) {
      return stored;
    }
    Bytes document = TapeFiles.read(id, file);
    return new StoredTape(id, TapeFiles.version(document), context.codec().decode(id, document));
  }

  private static @Nullable StoredTape unchanged(@Nullable SoftReference<StoredTape> kept, Path file)
      throws IOException {
    StoredTape stored = kept == null ? null : kept.get();
    return stored != null && stored.version().equals(TapeFiles.version(file)) ? stored : null;
  }

  /** Drops tapes that were replaced or removed: their old arguments may have held a secret. */
  synchronized void forget(Path realRoot, List<String> ids) {
    enter(realRoot);
    boolean wasKnown = false;
    for (String id : ids) {
      parsed.remove(id);
      wasKnown |= settled.remove(id) != null;
    }
    if (wasKnown && cache != null) {
      cache.delete();
      cacheDropped = true;
    }
  }

  synchronized void release() {
    parsed.clear();
    if (cacheDropped && cache != null && settled.size() >= TAPES_WORTH_CACHING) {
      cache.save(settled.values());
    }
    cacheDropped = false;
  }
}
