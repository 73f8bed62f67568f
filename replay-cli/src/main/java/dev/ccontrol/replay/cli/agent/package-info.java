/** {@code ccontrol-agent.jar}, which puts a whole JVM on tapes. */
@NullMarked
package dev.ccontrol.replay.cli.agent;

import org.jspecify.annotations.NullMarked;
