/** Shared by the adapters. Not part of the API. */
@NullMarked
package dev.ccontrol.replay.host.internal;

import org.jspecify.annotations.NullMarked;
