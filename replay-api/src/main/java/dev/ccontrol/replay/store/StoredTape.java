package dev.ccontrol.replay.store;

import dev.ccontrol.replay.tape.Tape;

/**
 * A tape as it was read from a store.
 *
 * @param id its id in the store
 * @param version changes whenever the stored bytes do
 * @param tape its content
 */
public record StoredTape(String id, String version, Tape tape) {}
