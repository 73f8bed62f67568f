/** Binds the ports to real processes, the console and the sandbox. Not API. */
@NullMarked
package dev.ccontrol.replay.pty.internal;

import org.jspecify.annotations.NullMarked;
