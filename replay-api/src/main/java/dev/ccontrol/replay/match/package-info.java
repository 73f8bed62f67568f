/**
 * Ways to accept a recording that is not exactly what a session asks for. Stable since 0.1.0.
 *
 * <p>Equal values always match, without any matcher being asked. Matchers are asked, in order,
 * about values that differ, and one acceptance is enough. Recorded values have their folder
 * placeholders expanded.
 */
@NullMarked
package dev.ccontrol.replay.match;

import org.jspecify.annotations.NullMarked;
