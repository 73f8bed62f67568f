/** The commands that run programs under a policy: exec, run, driver, and their helpers. */
@NullMarked
package dev.ccontrol.replay.cli.harness;

import org.jspecify.annotations.NullMarked;
