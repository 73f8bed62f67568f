/** Decides which tapes a launch may replay. */
@NullMarked
package dev.ccontrol.replay.internal.matching;

import org.jspecify.annotations.NullMarked;
