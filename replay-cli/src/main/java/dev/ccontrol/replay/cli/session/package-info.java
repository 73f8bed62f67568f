/**
 * Sessions that outlive a command: {@code open} starts a server for one program, and {@code keys},
 * {@code screen} and the other commands reach it through the launcher.
 */
@NullMarked
package dev.ccontrol.replay.cli.session;

import org.jspecify.annotations.NullMarked;
