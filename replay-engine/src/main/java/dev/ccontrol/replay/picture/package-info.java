/** Pictures of a screen. */
@NullMarked
package dev.ccontrol.replay.picture;

import org.jspecify.annotations.NullMarked;
