package dev.ccontrol.replay.tools;

import dev.ccontrol.replay.tape.TapeMeta;
import org.jspecify.annotations.Nullable;

/**
 * One line of a list of tapes.
 *
 * @param id the tape's id
 * @param meta its launch; null if it is damaged
 * @param exchanges how many it has
 * @param files how many files, folders and links it makes, changes or removes
 * @param ending {@code exit code N}, {@code signal SIGNAME}, {@code cut}, or {@code open} if it has
 *     none
 * @param partial whether it is what a crashed or unsaved session left, which does not replay until
 *     it is accepted
 * @param problem why it does not load, if so
 */
public record TapeListing(
    String id,
    @Nullable TapeMeta meta,
    int exchanges,
    int files,
    String ending,
    boolean partial,
    @Nullable String problem) {}
