package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.internal.redact.rules.ValueShape;

/**
 * A secret that is known by its place in one tape: typed at a prompt, or all of a stream.
 *
 * @param place the input or the output
 * @param first for input, the index of the first exchange that holds it
 * @param last likewise, of the last
 * @param onlyHere whether it is too common a word to be masked anywhere else
 */
record PlacedSecret(Secret secret, EditFinder.Place place, int first, int last, boolean onlyHere) {

  /**
   * The value that stands for all of the input or output, where that is not text and cannot be
   * searched for.
   */
  static final String WHOLE_STREAM = "";

  /** Makes the credential that was sent in these exchanges. */
  static PlacedSecret input(String value, String kind, int first, int last) {
    return new PlacedSecret(
        new Secret(value, kind, null, false),
        EditFinder.Place.INPUT,
        first,
        last,
        ValueShape.isDefaultPassword(value));
  }

  /** Returns the same as a value that a replay accepts only unchanged. */
  PlacedSecret asDoubtful() {
    return new PlacedSecret(
        new Secret(secret.value(), secret.kind(), null, true), place, first, last, onlyHere);
  }
}
