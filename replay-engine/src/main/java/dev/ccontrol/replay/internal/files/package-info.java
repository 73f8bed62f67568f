/**
 * What a call was given in files, and what it did to them. {@link
 * dev.ccontrol.replay.internal.files.CallFiles} is the way in.
 *
 * <p>A recording compares the watched paths before and after, since tracing system calls breaks
 * daemons, sudo and debuggers. A replay writes only where a recording of the same call would look.
 */
@NullMarked
package dev.ccontrol.replay.internal.files;

import org.jspecify.annotations.NullMarked;
