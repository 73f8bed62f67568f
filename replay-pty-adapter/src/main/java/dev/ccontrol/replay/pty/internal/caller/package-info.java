/** What a real program inherits from its caller. Not API. */
@NullMarked
package dev.ccontrol.replay.pty.internal.caller;

import org.jspecify.annotations.NullMarked;
