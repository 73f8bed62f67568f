/** The transport of a session with tapes: it replays, records, and passes from one to the other. */
@NullMarked
package dev.ccontrol.replay.internal.deck;

import org.jspecify.annotations.NullMarked;
