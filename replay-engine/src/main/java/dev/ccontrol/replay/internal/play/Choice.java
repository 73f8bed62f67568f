package dev.ccontrol.replay.internal.play;

import dev.ccontrol.replay.internal.cursor.Position;
import dev.ccontrol.replay.internal.index.Entry;
import org.jspecify.annotations.Nullable;

/**
 * The exchange that answers an input.
 *
 * @param position where the input has led
 * @param entry whose answer is played
 * @param diverges whether its tape began differently from what has been played
 * @param seam where it goes on from what has been played, if only the order of the echo differs
 */
record Choice(Position position, Entry entry, boolean diverges, @Nullable Seam seam) {
  Choice(Position position, Entry entry, boolean diverges) {
    this(position, entry, diverges, null);
  }
}
