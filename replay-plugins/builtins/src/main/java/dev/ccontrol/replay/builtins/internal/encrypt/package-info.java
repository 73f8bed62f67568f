/** Encryption of tapes at rest. */
@NullMarked
package dev.ccontrol.replay.builtins.internal.encrypt;

import org.jspecify.annotations.NullMarked;
