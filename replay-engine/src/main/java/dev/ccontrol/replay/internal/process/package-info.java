/** A recorded or replayed program as a {@code java.lang.Process}. */
@NullMarked
package dev.ccontrol.replay.internal.process;

import org.jspecify.annotations.NullMarked;
