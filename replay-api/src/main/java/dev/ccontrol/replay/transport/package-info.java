/** The port between a caller and a program, real or replayed. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.transport;

import org.jspecify.annotations.NullMarked;
