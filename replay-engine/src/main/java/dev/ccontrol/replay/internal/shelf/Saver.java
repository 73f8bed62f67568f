package dev.ccontrol.replay.internal.shelf;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.plugin.Plugins;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commits recordings to the store. Thread-safe. */
public final class Saver {
  private static final int ATTEMPTS = 50;

  private final Shelf shelf;
  private final Plugins plugins;

  public Saver(Shelf shelf, Plugins plugins) {
    this.shelf = shelf;
    this.plugins = plugins;
  }

  public void save(Take take) {
    saveFinished(
        take.withTape(Finisher.mask(take.call(), Finisher.decorate(take.call(), take.tape()))));
  }

  /** Saves a recording that has been masked already. */
  public void saveFinished(Take take) {
    commit(List.of(take), null, true);
  }

  /**
   * Saves masked recordings together, and removes the other tapes of {@code replacedScope}.
   *
   * @param ordered whether the calls ran one after another, so that a tape's step must be kept true
   */
  synchronized void commit(List<Take> takes, @Nullable String replacedScope, boolean ordered) {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      var plan = new SavePlan(shelf, plugins.nameGenerator(), attempt == 0, ordered);
      takes.forEach(plan::add);
      if (replacedScope != null) {
        plan.removeRestOf(replacedScope, takes.get(0).tape().meta().tag());
      }
      if (plan.commit()) {
        return;
      }
      shelf.reload();
    }
    throw new ReplayException(
        ErrorCode.E_IO,
        "the tapes in "
            + shelf.store().location()
            + " kept changing while one was being saved. Try again.");
  }
}
