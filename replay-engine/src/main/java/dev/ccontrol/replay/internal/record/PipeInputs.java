package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Groups what a program read from a pipe into inputs: all that it read before it next wrote output
 * or files.
 */
final class PipeInputs {
  /** An input up to this size stays whole, so that a loose rule can compare it as one document. */
  private static final int LARGEST_WHOLE = 8 << 20;

  /**
   * A larger input is stored in pieces of at most this size. Masking, saving and matching copy one
   * input at a time, so this bounds the memory that they need.
   */
  private static final int PIECE = 1 << 20;

  private PipeInputs() {}

  static void add(List<RecordedStep> steps, ExchangeWriter writer) {
    int start = 0;
    for (int i = 0; i < steps.size(); i++) {
      RecordedStep step = steps.get(i);
      boolean continues =
          step.control == null
              && step.output().isEmpty()
              && step.files.isEmpty()
              && i + 1 < steps.size()
              && steps.get(i + 1).control == null
              && Objects.equals(step.stateHash, steps.get(i + 1).stateHash);
      if (!continues) {
        List<RecordedStep> group = steps.subList(start, i + 1);
        if (group.stream().mapToLong(each -> each.keys.length()).sum() > LARGEST_WHOLE) {
          addInPieces(group, writer);
        } else {
          writer.add(step.control != null ? step.control : input(group), group, 0);
        }
        start = i + 1;
      }
    }
  }

  /** The cuts depend on the bytes alone, so two recordings of one input have the same pieces. */
  private static void addInPieces(List<RecordedStep> group, ExchangeWriter writer) {
    var unwritten = new ArrayList<Bytes>();
    int length = 0;
    for (RecordedStep step : group) {
      unwritten.add(step.keys);
      length += step.keys.length();
      while (length > PIECE) {
        Bytes all = Bytes.join(unwritten);
        Bytes piece = all.slice(0, pieceEnd(all));
        writer.addUnfinished(new Input.Raw(piece, Echo.NONE), step.withKeys(piece, false));
        unwritten.clear();
        unwritten.add(all.slice(piece.length(), length));
        length -= piece.length();
      }
    }
    writer.add(
        new Input.Raw(Bytes.join(unwritten), Echo.NONE),
        group.subList(group.size() - 1, group.size()),
        0);
  }

  /** Ends a piece after a line if one ends near, and else between the characters of UTF-8. */
  private static int pieceEnd(Bytes data) {
    for (int end = PIECE; end > PIECE - PIECE / 16; end--) {
      if (data.get(end - 1) == '\n') {
        return end;
      }
    }
    int end = PIECE;
    while (end > PIECE - 3 && (data.get(end) & 0xc0) == 0x80) {
      end--;
    }
    return end;
  }

  private static Input input(List<RecordedStep> group) {
    Bytes bytes = Bytes.join(group.stream().map(step -> step.keys).toList());
    int end = bytes.length() - 1;
    boolean oneLine = bytes.indexOf('\n', 0) == end && bytes.indexOf('\r', 0) < 0 && bytes.isUtf8();
    return oneLine
        ? new Input.Line(bytes.slice(0, end).text(), Echo.NONE)
        : new Input.Raw(bytes, Echo.NONE);
  }
}
