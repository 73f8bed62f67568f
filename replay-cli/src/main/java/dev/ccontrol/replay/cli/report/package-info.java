/**
 * The commands that show runs and tapes as HTML pages. The templates are in {@code src/main/jte}.
 */
@NullMarked
package dev.ccontrol.replay.cli.report;

import org.jspecify.annotations.NullMarked;
