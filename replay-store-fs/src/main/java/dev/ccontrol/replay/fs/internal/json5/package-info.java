/** Reads and prints JSON5 documents with their comments and line numbers. */
@NullMarked
package dev.ccontrol.replay.fs.internal.json5;

import org.jspecify.annotations.NullMarked;
