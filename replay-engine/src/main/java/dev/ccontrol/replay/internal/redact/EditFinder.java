package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;

/** Finds the edits that a {@link TapeRewriter} makes in a tape. */
@FunctionalInterface
interface EditFinder {
  /** Where in a tape a text stands. */
  enum Place {
    /** An argument, a variable's value, a prompt or the like. */
    VALUE,
    INPUT,
    OUTPUT,
    /** The text of a file. */
    FILE
  }

  /** Returns sorted, disjoint edits. */
  List<Edit> edits(ByteStream text, Place place);

  /** Returns the edits in the keys of consecutive exchanges, one part each, from this index on. */
  default List<Edit> inputEdits(ByteStream keys, int firstExchange) {
    return edits(keys, Place.INPUT);
  }

  /**
   * Returns whether the key after an edited input must be in the same exchange. A replay needs that
   * key to see where a secret ends.
   */
  default boolean needsDelimiter() {
    return false;
  }

  /**
   * Gets exchanges that are about to be joined, and may change their output.
   *
   * @param typing those in which the keys of one edit were sent, and perhaps its delimiter
   * @param lastKey the index of the one in which the last of these keys was sent
   */
  default void beforeJoining(List<Exchange> typing, int lastKey, Bytes keys) {}

  /** Gets each exchange once its edits are made, and before those of the next one are. */
  default Exchange edited(Exchange exchange) {
    return exchange;
  }

  /** Edits an argument or a variable's value, given what stands before it in a command line. */
  default String edit(CharSequence before, String value) {
    return edit(value);
  }

  /** Returns a value with its edits made. */
  default String edit(String value) {
    ByteStream text = ByteStream.of(value);
    List<Edit> edits = edits(text, Place.VALUE);
    return edits.isEmpty() ? value : EditApplier.apply(text.part(0), edits).text();
  }
}
