/** A plugin that needs nothing but {@code replay-api}. */
@NullMarked
package dev.ccontrol.replay.example;

import org.jspecify.annotations.NullMarked;
