/** Keeps tapes in SQLite or PostgreSQL. Found as a service; nothing here is published API. */
@NullMarked
package dev.ccontrol.replay.jdbc.internal;

import org.jspecify.annotations.NullMarked;
