/** Follows a session's input through the trees of its tapes. */
@NullMarked
package dev.ccontrol.replay.internal.cursor;

import org.jspecify.annotations.NullMarked;
