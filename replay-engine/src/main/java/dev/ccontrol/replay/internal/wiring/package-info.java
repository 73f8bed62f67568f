/**
 * Finds adapters and plugins and puts an engine together. Nothing else knows Guice or
 * ServiceLoader.
 */
@NullMarked
package dev.ccontrol.replay.internal.wiring;

import org.jspecify.annotations.NullMarked;
