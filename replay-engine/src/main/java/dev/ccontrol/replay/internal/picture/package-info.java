/** Draws a screen as SVG or PNG, with no AWT and no fonts but those among its resources. */
@NullMarked
package dev.ccontrol.replay.internal.picture;

import org.jspecify.annotations.NullMarked;
