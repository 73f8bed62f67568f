/** Has no classes: this artifact is made of the others, with their libraries relocated. */
@NullMarked
package dev.ccontrol.replay.standalone;

import org.jspecify.annotations.NullMarked;
