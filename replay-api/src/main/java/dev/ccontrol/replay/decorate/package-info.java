/**
 * Hooks that change input, output and tapes. Each gets the result of the one before. Stable since
 * 0.1.0.
 */
@NullMarked
package dev.ccontrol.replay.decorate;

import org.jspecify.annotations.NullMarked;
