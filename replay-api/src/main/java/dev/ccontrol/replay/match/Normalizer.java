package dev.ccontrol.replay.match;

import dev.ccontrol.replay.plugin.Plugin;

/**
 * Removes differences that do not matter from arguments, prompts and input before they are matched,
 * and from output before it is compared. Stored and replayed bytes never change.
 */
@FunctionalInterface
public interface Normalizer extends Plugin {
  /** Returns the text in normal form. Applied to both sides, on any thread. */
  String normalize(String text);
}
