/** Talking to a program, real or replayed: sending input, and waiting for output or a screen. */
@NullMarked
package dev.ccontrol.replay.session;

import org.jspecify.annotations.NullMarked;
