/** {@code ccontrol test}: finds scenarios, runs them in parallel and reports on them. */
@NullMarked
package dev.ccontrol.replay.cli.testrun;

import org.jspecify.annotations.NullMarked;
