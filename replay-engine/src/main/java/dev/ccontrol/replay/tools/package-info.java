/** Looking after stored tapes. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.tools;

import org.jspecify.annotations.NullMarked;
