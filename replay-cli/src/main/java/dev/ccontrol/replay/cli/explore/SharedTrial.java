package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import org.jspecify.annotations.Nullable;

/**
 * Tries inputs that have nothing to do with each other, and starts the program again only after one
 * that left it in another state.
 */
final class SharedTrial implements AutoCloseable {
  private final ExploredProgram target;
  private @Nullable Trial trial;
  private @Nullable Reply start;

  SharedTrial(ExploredProgram target) {
    this.target = target;
  }

  /** Returns a run that looks as it did at its start: the same screen, or else the same prompt. */
  Trial get() {
    if (trial == null || start == null || !looksUnchanged(start, trial.last())) {
      close();
      trial = target.start();
      start = trial.last();
    }
    return trial;
  }

  Reply send(Action input) {
    return get().send(input, target.timeout());
  }

  private static boolean looksUnchanged(Reply start, Reply now) {
    return now.ready()
        && ((start.fullScreen() || now.fullScreen())
            ? now.screen().content().equals(start.screen().content())
            : now.prompt().equals(start.prompt()));
  }

  @Override
  public void close() {
    if (trial != null) {
      trial.close();
    }
  }
}
