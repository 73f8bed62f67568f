/** The process and machine that ccontrol runs in. */
@NullMarked
package dev.ccontrol.replay.fs.internal.host;

import org.jspecify.annotations.NullMarked;
