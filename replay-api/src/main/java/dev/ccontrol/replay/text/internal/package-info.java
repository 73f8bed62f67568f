/** Shared by the engine and the adapters. Not part of the API. */
@NullMarked
package dev.ccontrol.replay.text.internal;

import org.jspecify.annotations.NullMarked;
