/** How a program is started, and how it ends. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.launch;

import org.jspecify.annotations.NullMarked;
