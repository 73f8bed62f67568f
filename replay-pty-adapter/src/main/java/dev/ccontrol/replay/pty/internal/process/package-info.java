/** Real programs on a PTY or on pipes. Not API. */
@NullMarked
package dev.ccontrol.replay.pty.internal.process;

import org.jspecify.annotations.NullMarked;
