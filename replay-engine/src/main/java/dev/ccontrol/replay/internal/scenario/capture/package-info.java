/** Turns a session that a person types into a scenario. */
@NullMarked
package dev.ccontrol.replay.internal.scenario.capture;

import org.jspecify.annotations.NullMarked;
