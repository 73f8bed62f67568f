/** Runs scenarios, plain programs and driven sessions under a policy. */
@NullMarked
package dev.ccontrol.replay.internal.harness;

import org.jspecify.annotations.NullMarked;
