/** The port for artifacts folders, and what passes through it. Not public API. */
@NullMarked
package dev.ccontrol.replay.baseline.internal;

import org.jspecify.annotations.NullMarked;
