/** Reads and writes asciicast v2 and v3. */
@NullMarked
package dev.ccontrol.replay.fs.internal.cast;

import org.jspecify.annotations.NullMarked;
