/** Bytes and terminal text. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.text;

import org.jspecify.annotations.NullMarked;
