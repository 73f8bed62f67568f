/** The operating systems' sandboxes. Not API. */
@NullMarked
package dev.ccontrol.replay.pty.internal.sandbox;

import org.jspecify.annotations.NullMarked;
