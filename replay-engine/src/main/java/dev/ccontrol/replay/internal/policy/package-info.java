/** Judges launches by a policy, and holds running programs to it. */
@NullMarked
package dev.ccontrol.replay.internal.policy;

import org.jspecify.annotations.NullMarked;
