/** What stands behind one {@code Replay}. */
@NullMarked
package dev.ccontrol.replay.internal.engine;

import org.jspecify.annotations.NullMarked;
