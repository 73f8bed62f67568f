/** A scope's stubs and its call log. */
@NullMarked
package dev.ccontrol.replay.internal.stub;

import org.jspecify.annotations.NullMarked;
