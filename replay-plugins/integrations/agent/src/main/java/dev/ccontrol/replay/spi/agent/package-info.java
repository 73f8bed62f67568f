/**
 * Intercepts this JVM's starts of programs. The public types serve ccontrol's own JUnit extension
 * and Java agent, and may change in any release.
 */
@NullMarked
package dev.ccontrol.replay.spi.agent;

import org.jspecify.annotations.NullMarked;
