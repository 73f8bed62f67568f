/** Running a program again and comparing it with the artifacts of an earlier run. */
@NullMarked
package dev.ccontrol.replay.baseline;

import org.jspecify.annotations.NullMarked;
