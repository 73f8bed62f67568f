package dev.ccontrol.replay.session;

import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Puts the lines that a caller types back together, however they were cut into writes. */
final class TypedLines {
  private static final int CTRL_U = 0x15;
  private static final int DELETE = 0x7f;

  /**
   * Some typed text, and the line and column at which the output stood when it began.
   *
   * @param corrected whether keys were erased, whose echo is then not in the text
   */
  record Typed(String text, long line, int column, boolean corrected) {}

  /**
   * A completed line.
   *
   * @param number its place among the lines typed
   * @param lastPiece the part that came in the same write as the Enter, if that is not all: earlier
   *     keys, such as the {@code q} that left a pager, may have gone to someone else
   */
  record Line(long number, Typed whole, @Nullable Typed lastPiece, Inbox.Sent write) {}

  private final StringBuilder keys = new StringBuilder();
  private Bytes splitCharacter = Bytes.EMPTY;
  private long count;
  private boolean begun;
  private boolean corrected;
  private long line;
  private int column;

  /** Takes a write made while the output stood at this place, and adds the lines it completes. */
  void add(Inbox.Sent write, long atLine, int atColumn, Collection<Line> completed) {
    Bytes data = splitCharacter.concat(write.data);
    int whole = Utf8.wholeLength(data);
    splitCharacter = data.slice(whole, data.length());
    String typed = TerminalText.withoutEscapes(data.slice(0, whole).text());
    int pieceStart = keys.length();
    for (int i = 0; i < typed.length(); i++) {
      char c = typed.charAt(i);
      if (!begun) {
        begun = true;
        line = atLine;
        column = atColumn;
      }
      if ((c >= ' ' && c != DELETE) || c == '\t') {
        keys.append(c);
      } else if (c == DELETE || c == '\b') {
        keys.setLength(keys.isEmpty() ? 0 : keys.offsetByCodePoints(keys.length(), -1));
        pieceStart = Math.min(pieceStart, keys.length());
        corrected = true;
      } else {
        if (c == '\r' || c == '\n') {
          Typed piece =
              pieceStart > 0 && pieceStart < keys.length()
                  ? new Typed(keys.substring(pieceStart), atLine, atColumn, false)
                  : null;
          completed.add(
              new Line(count++, new Typed(keys.toString(), line, column, corrected), piece, write));
        }
        keys.setLength(0);
        pieceStart = 0;
        begun = c == CTRL_U;
        corrected = begun;
      }
    }
  }
}
