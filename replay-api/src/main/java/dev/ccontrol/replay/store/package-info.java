/** The ports that keep, name and encode tapes. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.store;

import org.jspecify.annotations.NullMarked;
