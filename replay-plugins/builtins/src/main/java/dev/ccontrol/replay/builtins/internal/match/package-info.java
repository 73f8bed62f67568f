/** The built-in normalizers and stdin matchers. All are off until they are asked for by name. */
@NullMarked
package dev.ccontrol.replay.builtins.internal.match;

import org.jspecify.annotations.NullMarked;
