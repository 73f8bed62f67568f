package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.text.Bytes;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a tape begins, in a few numbers that a store can cache. With them a replay reads only the
 * tapes that its first input may match. They are checksums of masked text, and hold no secret.
 *
 * @param start equal for tapes that no caller can tell apart before its first input
 * @param keyLength the length of the key: the first line of input with its end, up to any
 *     placeholder
 * @param keyHash the key's hash
 */
public record TapeOpening(long start, int keyLength, int keyHash) {
  private static final int LONGEST_KEY = 4096;

  /** A store that knows its tapes' openings. */
  public interface Index {
    /** Returns the opening of a tape in the version that was listed, or null if it is not known. */
    @Nullable TapeOpening openingOf(TapeHeader header);
  }

  /** Returns the opening of a tape whose first input has these bytes. */
  public static TapeOpening of(long start, Bytes firstInput) {
    int[] hashes = prefixHashes(firstInput);
    int placeholder =
        firstInput.slice(0, Math.min(firstInput.length(), hashes.length)).latin1().indexOf("{{");
    int length = placeholder < 0 ? hashes.length - 1 : placeholder;
    return new TapeOpening(start, length, hashes[length]);
  }

  /** Returns a test that fails only for tapes whose first input cannot begin as these bytes do. */
  public static Predicate<TapeOpening> mayMatch(Bytes input) {
    int[] hashes = prefixHashes(input);
    boolean lineGoesOn =
        hashes.length - 1 == input.length()
            && (input.isEmpty() || !isLineEnd(input.get(input.length() - 1)));
    return opening ->
        opening.keyLength < hashes.length
            ? hashes[opening.keyLength] == opening.keyHash
            : lineGoesOn;
  }

  /** Returns the hash of each prefix of the first line, by its length. CR and LF hash alike. */
  private static int[] prefixHashes(Bytes input) {
    int[] hashes = new int[Math.min(input.length(), LONGEST_KEY) + 1];
    int length = 0;
    for (boolean ended = false; !ended && length < hashes.length - 1; length++) {
      ended = isLineEnd(input.get(length));
      hashes[length + 1] = 257 * hashes[length] + (ended ? '\n' : input.get(length));
    }
    return Arrays.copyOf(hashes, length + 1);
  }

  private static boolean isLineEnd(int key) {
    return key == '\n' || key == '\r';
  }
}
