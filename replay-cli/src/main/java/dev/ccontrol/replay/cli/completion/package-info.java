/** Shell completion scripts, generated from the commands' own definitions. */
@NullMarked
package dev.ccontrol.replay.cli.completion;

import org.jspecify.annotations.NullMarked;
