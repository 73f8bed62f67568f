/** Stubs, which answer calls in place of a tape, and the log of the calls that were made. */
@NullMarked
package dev.ccontrol.replay.stub;

import org.jspecify.annotations.NullMarked;
