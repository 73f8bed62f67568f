/** What the built-in plugins share. They are used by name, and their classes may change. */
@NullMarked
package dev.ccontrol.replay.builtins.internal;

import org.jspecify.annotations.NullMarked;
