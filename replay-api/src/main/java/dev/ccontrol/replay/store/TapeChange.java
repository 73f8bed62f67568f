package dev.ccontrol.replay.store;

import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import org.jspecify.annotations.Nullable;

/** One change in a {@link TapeStore#commit}. */
public sealed interface TapeChange {
  /** Returns the tape's id. */
  String id();

  /** Returns the version that the tape must still have, or null if it must not exist. */
  @Nullable String expectedVersion();

  /**
   * Writes a tape through the codec.
   *
   * @param id the tape's id
   * @param expectedVersion the version to replace, or null for a new tape
   * @param tape the content
   */
  record Put(String id, @Nullable String expectedVersion, Tape tape) implements TapeChange {}

  /**
   * Writes stored bytes as they are, as when copying between stores.
   *
   * @param id the tape's id
   * @param expectedVersion the version to replace, or null for a new tape
   * @param document what {@link TapeStore#document} returned
   */
  record PutDocument(String id, @Nullable String expectedVersion, Bytes document)
      implements TapeChange {}

  /**
   * Removes a tape.
   *
   * @param id the tape's id
   * @param expectedVersion the version to remove
   */
  record Delete(String id, String expectedVersion) implements TapeChange {}
}
