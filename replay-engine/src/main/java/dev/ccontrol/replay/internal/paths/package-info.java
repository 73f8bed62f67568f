/** Finds paths in text, and decides which of them are temporary names that differ on every run. */
@NullMarked
package dev.ccontrol.replay.internal.paths;

import org.jspecify.annotations.NullMarked;
