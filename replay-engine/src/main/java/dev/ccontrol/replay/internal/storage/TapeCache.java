package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeProblem;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.tape.Note;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.TerminalText;
import java.lang.System.Logger.Level;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The tapes of a store or of one scope in it, read a program at a time when first needed.
 * Thread-safe.
 */
public final class TapeCache {
  private final TapeStore store;
  private final ScopeIndex scopes;
  private final @Nullable TapeCache whole;
  private final Map<String, TapeCache> byScope = new ConcurrentHashMap<>();
  private final @Nullable TapeCodec strictCodec;
  private final Log log;

  /** Soft, since one cache may serve a whole test run. Open calls keep their tapes in memory. */
  private final Map<String, SoftReference<ProgramTapes>> byProgram = new HashMap<>();

  private final Map<String, List<TapeHeader>> listed = new HashMap<>();
  private volatile @Nullable Executor background;

  /** Given a {@code strictCodec}, a tape in which it finds any problem counts as damaged. */
  public TapeCache(TapeStore store, @Nullable TapeCodec strictCodec, Log log) {
    this(store, new ScopeIndex(store), null, strictCodec, log);
  }

  private TapeCache(
      TapeStore store,
      ScopeIndex scopes,
      @Nullable TapeCache whole,
      @Nullable TapeCodec strictCodec,
      Log log) {
    this.scopes = scopes;
    this.whole = whole;
    this.store = store;
    this.strictCodec = strictCodec;
    this.log = log;
  }

  public TapeStore store() {
    return store;
  }

  /**
   * Lists the store on a background thread, so that it has the headers at hand for the first call.
   * The listing is thrown away, because the tapes may change before that call. From now on that
   * thread also does the reading ahead.
   */
  public void preload() {
    Executor thread =
        new ThreadPoolExecutor(
            0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), TapeCache::daemon);
    whole().background = thread;
    thread.execute(
        () -> {
          try {
            new ScopeIndex(store).all();
          } catch (RuntimeException ignored) {
            // The first call meets the same failure, and reports it.
          }
        });
  }

  private static Thread daemon(Runnable task) {
    var thread = new Thread(task, "ccontrol-preload");
    thread.setDaemon(true);
    return thread;
  }

  public ScopeIndex scopes() {
    return scopes;
  }

  /** Returns the cache of the whole store, which may be this one. */
  public TapeCache whole() {
    return whole == null ? this : whole;
  }

  /**
   * Returns a cache that has only one scope's tapes, so that a call never reads those of others.
   */
  TapeCache ofScope(String scope) {
    TapeCache all = whole();
    return all.byScope.computeIfAbsent(
        scope,
        name ->
            new TapeCache(new ScopeStore(all.store, scopes, name), scopes, all, strictCodec, log));
  }

  /** Returns a program's tapes from another scope, as if they had been moved to this one. */
  public ProgramTapes asIfIn(String scope, ScopeIndex.Stored other, String program) {
    var view = new ScopeStore(whole().store, scopes, scope);
    return new ProgramTapes(
        other.tapes().stream().filter(tape -> tape.mayBelongTo(program)).toList(),
        id -> store.read(id).map(view::adopted));
  }

  public synchronized ProgramTapes tapesOf(String program) {
    ProgramTapes tapes = cached(program);
    if (tapes == null) {
      List<TapeHeader> headers = store.list(program);
      for (TapeHeader header : headers) {
        if (header.problem() != null) {
          log.log(Level.WARNING, "damaged", header.id(), header.problem());
        }
      }
      Function<String, Optional<StoredTape>> source = sourceOf(headers);
      // Strict mode must check every tape that may answer, so it leaves none unread.
      TapeOpening.Index openings =
          strictCodec == null && store instanceof TapeOpening.Index index ? index : null;
      tapes = new ProgramTapes(headers, id -> read(id, source), openings);
      byProgram.put(program, new SoftReference<>(tapes));
      listed.put(program, headers);
    }
    return tapes;
  }

  private Function<String, Optional<StoredTape>> sourceOf(List<TapeHeader> headers) {
    if (whole == null) {
      return this::readInPlace;
    }
    Executor thread = whole.background;
    return thread == null ? store::read : new ReadAhead(store, headers, thread)::read;
  }

  /** Reads a tape as one of the scope that it belongs to now, so that a miss names that scope. */
  private Optional<StoredTape> readInPlace(String id) {
    return store
        .read(id)
        .map(
            stored -> {
              TapePlace place = TapePlace.of(TapeHeader.of(id, "", stored.tape().meta()));
              return place != null && place.moved()
                  ? new ScopeStore(store, scopes, place.scope()).adopted(stored)
                  : stored;
            });
  }

  private @Nullable ProgramTapes cached(String program) {
    SoftReference<ProgramTapes> reference = byProgram.get(program);
    return reference == null ? null : reference.get();
  }

  private Optional<StoredTape> read(String id, Function<String, Optional<StoredTape>> source) {
    if (strictCodec != null) {
      for (TapeProblem problem :
          store
              .document(id)
              .map(document -> strictCodec.validate(id, document))
              .orElse(List.of())) {
        throw new ReplayException(ErrorCode.E_TAPE_INVALID, problem + " (refused by strict mode)");
      }
    }
    Optional<StoredTape> stored = source.apply(id);
    var unknown = new ArrayList<String>();
    for (Note note : stored.isPresent() ? stored.get().tape().notes() : List.<Note>of()) {
      if (note instanceof Note.Field field && unknown.size() < 5) {
        unknown.add(TerminalText.visible(field.path() + "/" + field.name()));
      }
    }
    if (!unknown.isEmpty()) {
      log.log(
          Level.WARNING,
          "unknown-field",
          id,
          "kept but not understood: "
              + String.join(", ", unknown)
              + ". Check the spelling; --strict refuses such tapes.");
    }
    return stored;
  }

  /** Reads the tapes of a scope that are not damaged. */
  public List<StoredTape> tapesOfScope(String scope) {
    return store.list().stream()
        .filter(header -> scope.equals(header.scope()) && header.problem() == null)
        .flatMap(header -> store.read(header.id()).stream())
        .toList();
  }

  public void reload() {
    if (whole == null) {
      scopes.reload();
      byScope.values().forEach(TapeCache::reload);
    }
    synchronized (this) {
      byProgram.clear();
    }
  }

  /** Updates the cache after a commit that removed and saved tapes with this launch's arguments. */
  synchronized void changed(TapeMeta meta, List<String> gone, List<StoredTape> saved) {
    ProgramTapes tapes = cached(meta.programName());
    if (tapes != null) {
      byProgram.put(
          meta.programName(), new SoftReference<>(tapes.changed(meta.args(), gone, saved)));
    }
  }

  /** Returns the headers of the programs that were launched, as they were when first needed. */
  public synchronized List<TapeHeader> launchedPrograms() {
    var headers = new ArrayList<TapeHeader>();
    listed.values().forEach(headers::addAll);
    return headers;
  }
}
