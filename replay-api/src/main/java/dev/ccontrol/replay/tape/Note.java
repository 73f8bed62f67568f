package dev.ccontrol.replay.tape;

import org.jspecify.annotations.Nullable;

/**
 * Something in a tape's document that replay does not use and rewriting must keep. If its place no
 * longer exists when the tape is written, it moves to the nearest one that does.
 */
public sealed interface Note {
  /**
   * Returns a JSON Pointer into the tape as it is modelled here, such as {@code
   * /exchanges/2/input}.
   */
  String path();

  /**
   * A comment.
   *
   * @param path the value that it stands before, or after if it is trailing
   * @param text the comment with its delimiters
   * @param trailing whether it follows the value
   */
  record Comment(String path, String text, boolean trailing) implements Note {}

  /**
   * A field that the format does not define, outside {@code meta} and {@code annotations}.
   *
   * @param path the object that holds it
   * @param name the field's name
   * @param value its JSON value
   */
  record Field(String path, String name, @Nullable Object value) implements Note {}
}
