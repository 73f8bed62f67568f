/** Seeded input for a program, as {@code ccontrol fuzz} sends it. */
@NullMarked
package dev.ccontrol.replay.fuzz;

import org.jspecify.annotations.NullMarked;
