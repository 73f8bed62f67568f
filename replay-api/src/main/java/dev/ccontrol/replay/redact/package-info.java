/** The port that recognizes secrets. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.redact;

import org.jspecify.annotations.NullMarked;
