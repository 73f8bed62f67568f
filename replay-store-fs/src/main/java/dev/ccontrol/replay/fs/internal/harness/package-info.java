/** Scenarios, policies, results and driver messages as JSON and YAML. */
@NullMarked
package dev.ccontrol.replay.fs.internal.harness;

import org.jspecify.annotations.NullMarked;
