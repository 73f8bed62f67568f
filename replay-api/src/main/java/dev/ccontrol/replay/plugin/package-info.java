/** What all plugins share. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.plugin;

import org.jspecify.annotations.NullMarked;
