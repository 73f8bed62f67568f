package dev.ccontrol.replay.internal.play;

import dev.ccontrol.replay.internal.cursor.Position;
import dev.ccontrol.replay.internal.index.Entry;

/**
 * The exchange that answers an input.
 *
 * @param position where the input has led
 * @param entry whose answer is played
 * @param diverges whether its tape began differently from what has been played
 */
record Choice(Position position, Entry entry, boolean diverges) {}
