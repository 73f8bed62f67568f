/** Gathers a run's evidence, masks it and has it written. */
@NullMarked
package dev.ccontrol.replay.internal.artifact;

import org.jspecify.annotations.NullMarked;
