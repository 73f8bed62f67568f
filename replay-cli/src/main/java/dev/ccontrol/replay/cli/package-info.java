/** The {@code ccontrol} command. Its flags and output are a contract; its classes are not. */
@NullMarked
package dev.ccontrol.replay.cli;

import org.jspecify.annotations.NullMarked;
