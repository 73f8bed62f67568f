/** The command that tries out what ccontrol needs of a machine. */
@NullMarked
package dev.ccontrol.replay.cli.doctor;

import org.jspecify.annotations.NullMarked;
