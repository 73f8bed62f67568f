/** The files that programs read and write: looking at them, and restoring them on replay. */
@NullMarked
package dev.ccontrol.replay.fs.internal.disk;

import org.jspecify.annotations.NullMarked;
