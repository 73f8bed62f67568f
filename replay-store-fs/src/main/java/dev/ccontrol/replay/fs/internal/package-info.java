/** Binds the ports that files implement. Nothing here or below is published API. */
@NullMarked
package dev.ccontrol.replay.fs.internal;

import org.jspecify.annotations.NullMarked;
