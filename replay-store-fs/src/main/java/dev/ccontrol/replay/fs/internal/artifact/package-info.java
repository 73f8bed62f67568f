/** Artifacts folders on the disk. */
@NullMarked
package dev.ccontrol.replay.fs.internal.artifact;

import org.jspecify.annotations.NullMarked;
