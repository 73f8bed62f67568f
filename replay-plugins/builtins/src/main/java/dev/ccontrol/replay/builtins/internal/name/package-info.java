/** The built-in name generators. */
@NullMarked
package dev.ccontrol.replay.builtins.internal.name;

import org.jspecify.annotations.NullMarked;
