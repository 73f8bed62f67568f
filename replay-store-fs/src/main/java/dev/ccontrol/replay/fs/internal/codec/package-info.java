/** Maps tapes to JSON5 documents and back. */
@NullMarked
package dev.ccontrol.replay.fs.internal.codec;

import org.jspecify.annotations.NullMarked;
