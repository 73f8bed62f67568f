/** What the engine and the built-in redactors both know of secrets. Not part of the API. */
@NullMarked
package dev.ccontrol.replay.redact.internal;

import org.jspecify.annotations.NullMarked;
