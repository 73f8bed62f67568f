/**
 * The choices that decide when the real program runs and how a replay behaves. Stable since 0.1.0.
 */
@NullMarked
package dev.ccontrol.replay.mode;

import org.jspecify.annotations.NullMarked;
