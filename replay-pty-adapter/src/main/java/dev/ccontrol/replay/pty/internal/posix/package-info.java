/** System calls, for 64-bit Linux and macOS. Not API. */
@NullMarked
package dev.ccontrol.replay.pty.internal.posix;

import org.jspecify.annotations.NullMarked;
