/** Compares screens with snapshot files, and writes those. */
@NullMarked
package dev.ccontrol.replay.internal.snapshot;

import org.jspecify.annotations.NullMarked;
