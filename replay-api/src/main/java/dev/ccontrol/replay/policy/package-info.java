/** What a program that is run or driven may do. Nothing is allowed until a policy says so. */
@NullMarked
package dev.ccontrol.replay.policy;

import org.jspecify.annotations.NullMarked;
