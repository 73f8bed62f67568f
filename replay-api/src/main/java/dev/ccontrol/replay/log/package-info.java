/** What ccontrol reports as it works. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.log;

import org.jspecify.annotations.NullMarked;
