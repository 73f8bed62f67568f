/** The commands that look after stored tapes. */
@NullMarked
package dev.ccontrol.replay.cli.tapes;

import org.jspecify.annotations.NullMarked;
