/** Compares a run with its baseline. */
@NullMarked
package dev.ccontrol.replay.internal.baseline;

import org.jspecify.annotations.NullMarked;
