/** The entry point: {@link dev.ccontrol.replay.Replay} and its builder. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay;

import org.jspecify.annotations.NullMarked;
