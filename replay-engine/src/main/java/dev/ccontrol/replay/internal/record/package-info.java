/** Turns what passes over a live transport into exchanges. */
@NullMarked
package dev.ccontrol.replay.internal.record;

import org.jspecify.annotations.NullMarked;
