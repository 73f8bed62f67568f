/**
 * The port to the terminal or pipes that a person or a calling program holds. Stable since 0.1.0.
 */
@NullMarked
package dev.ccontrol.replay.console;

import org.jspecify.annotations.NullMarked;
