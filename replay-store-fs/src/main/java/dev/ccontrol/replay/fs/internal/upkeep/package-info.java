/** Files about tapes that are kept outside their store: usage and partial recordings. */
@NullMarked
package dev.ccontrol.replay.fs.internal.upkeep;

import org.jspecify.annotations.NullMarked;
