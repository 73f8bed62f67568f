/** Keeps tapes as files in a folder. */
@NullMarked
package dev.ccontrol.replay.fs.internal.store;

import org.jspecify.annotations.NullMarked;
