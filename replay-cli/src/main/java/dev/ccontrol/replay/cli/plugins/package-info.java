/** The command that lists plugins. */
@NullMarked
package dev.ccontrol.replay.cli.plugins;

import org.jspecify.annotations.NullMarked;
