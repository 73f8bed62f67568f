/** Placeholders on replay: filled in for output, wildcards for input. */
@NullMarked
package dev.ccontrol.replay.internal.template;

import org.jspecify.annotations.NullMarked;
