/** A step of the build, which no command uses. */
@NullMarked
package dev.ccontrol.replay.cli.packaging;

import org.jspecify.annotations.NullMarked;
