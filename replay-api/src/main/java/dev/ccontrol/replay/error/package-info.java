/** The one exception family and its stable codes. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.error;

import org.jspecify.annotations.NullMarked;
