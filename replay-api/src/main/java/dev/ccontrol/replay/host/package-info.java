/** The port to the machine's settings. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.host;

import org.jspecify.annotations.NullMarked;
