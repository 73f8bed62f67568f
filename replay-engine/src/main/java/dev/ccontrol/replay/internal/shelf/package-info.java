/** The tapes of one {@code Replay}: read from its store, saved to it, and accounted for. */
@NullMarked
package dev.ccontrol.replay.internal.shelf;

import org.jspecify.annotations.NullMarked;
