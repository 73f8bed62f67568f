/**
 * Scripted and driven runs of a program under a policy, and their results.
 *
 * <p>Later releases may add kinds of action, condition and assertion. Patterns are regular
 * expressions of at most 1,000 bytes that are searched for in linear time, so they have no
 * look-around and no back-references. Rows, columns and lines count from 0.
 */
@NullMarked
package dev.ccontrol.replay.scenario;

import org.jspecify.annotations.NullMarked;
