/** This process's own stdin, stdout and stderr. Not API. */
@NullMarked
package dev.ccontrol.replay.pty.internal.console;

import org.jspecify.annotations.NullMarked;
