/** The port to the operating system's sandbox. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.sandbox;

import org.jspecify.annotations.NullMarked;
