/** Which plugins there are, and which of them are in use. */
@NullMarked
package dev.ccontrol.replay.internal.plugin;

import org.jspecify.annotations.NullMarked;
