/**
 * What the shims know of test runners: which test makes a call, how it ended, and which tests
 * exist.
 */
@NullMarked
package dev.ccontrol.replay.shim.internal.runner;

import org.jspecify.annotations.NullMarked;
