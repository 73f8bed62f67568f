/** The port to asciicast, the format of asciinema's recordings. */
@NullMarked
package dev.ccontrol.replay.cast;

import org.jspecify.annotations.NullMarked;
