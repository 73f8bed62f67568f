/** Connects a program, real or replayed, to a console. */
@NullMarked
package dev.ccontrol.replay.internal.bridge;

import org.jspecify.annotations.NullMarked;
