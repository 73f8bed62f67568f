/** The commands that run one program on the user's own terminal or pipes. */
@NullMarked
package dev.ccontrol.replay.cli.run;

import org.jspecify.annotations.NullMarked;
