/** {@code probe} and {@code fuzz}, which find out about a program by typing into it. */
@NullMarked
package dev.ccontrol.replay.cli.explore;

import org.jspecify.annotations.NullMarked;
