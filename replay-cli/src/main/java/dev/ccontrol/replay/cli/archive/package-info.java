/** Writes the man page and the third-party notices. Only the build runs this code. */
@NullMarked
package dev.ccontrol.replay.cli.archive;

import org.jspecify.annotations.NullMarked;
