package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.PartialTapeWriter;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PartialTapes;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.store.TapeNameGenerator;
import dev.ccontrol.replay.store.TapeStore;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store with its cache and partial tapes: where a runtime reads tapes and writes them.
 * Thread-safe.
 */
public final class TapeRepository {
  private static final int ATTEMPTS = 50;

  private final TapeCache cache;
  private final Supplier<TapeNameGenerator> names;
  private final Host host;
  private final PartialTapeWriter partialTapes;

  public TapeRepository(
      TapeCache cache,
      TapeCodec codec,
      Supplier<TapeNameGenerator> names,
      Host host,
      Supplier<PartialTapes> partials) {
    this.cache = cache;
    this.names = names;
    this.host = host;
    this.partialTapes = new PartialTapeWriter(partials, this::key, codec);
  }

  private TapeRepository(TapeRepository whole, TapeCache cache) {
    this.cache = cache;
    this.names = whole.names;
    this.host = whole.host;
    this.partialTapes = whole.partialTapes;
  }

  /** Returns the part of this repository that belongs to one scope. */
  public TapeRepository ofScope(String scope) {
    return new TapeRepository(this, cache.ofScope(scope));
  }

  public TapeStore store() {
    return cache.store();
  }

  public TapeCache cache() {
    return cache;
  }

  public PartialTapeWriter partialTapes() {
    return partialTapes;
  }

  public TapeNameGenerator nameGenerator() {
    return names.get();
  }

  /** Returns a name for the store that does not depend on the folder that we run in. */
  public String key() {
    String location = store().location();
    boolean url =
        location.indexOf(':') > 0 && !location.substring(0, location.indexOf(':')).contains("/");
    return url ? location : host.realPath(host.workingFolder().resolve(location)).toString();
  }

  /** Saves one recording, which has been masked. */
  public void save(FinishedRecording recording, TapeUsage usage) {
    commit(List.of(recording), usage, null);
  }

  /** Saves masked recordings together, and deletes the other tapes of {@code replacedScope}. */
  public synchronized void commit(
      List<FinishedRecording> recordings, TapeUsage usage, @Nullable String replacedScope) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      var plan =
          new SavePlan(cache, nameGenerator(), usage, recordings, replacedScope, attempt == 0);

      if (plan.commit()) {
        return;
      }
      cache.reload();
    }
    throw new ReplayException(
        ErrorCode.E_IO,
        "the tapes in "
            + store().location()
            + " kept changing while one was being saved. Try again.");
  }
}
