/** Stands in for a program. */
@NullMarked
package dev.ccontrol.replay.internal.play;

import org.jspecify.annotations.NullMarked;
