package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.text.Bytes;

/**
 * Cuts a stream of output into text and sequences, by the table in {@link Transitions}. It knows
 * nothing of their meaning, and its memory is fixed.
 */
final class Parser {
  /** Consumes what lies between sequences. */
  interface TextReader {
    /** Reads from {@code at}, and returns the index of the first ESC, or else {@code end}. */
    int read(byte[] in, int at, int end);
  }

  /** Receives sequences. The arguments are valid only during the call. */
  interface Handler {
    /** Takes a control character that interrupted a sequence. */
    default void control(int code) {}

    default void escape(Sequence sequence) {}

    default void malformedSequence() {}

    void controlSequence(Sequence sequence);

    void controlString(ControlString string);
  }

  private static final int BLOCK_BYTES = 4096;

  private final TextReader text;
  private final Handler handler;
  private final Sequence sequence = new Sequence();
  private final ControlString string = new ControlString();
  private final byte[] block = new byte[BLOCK_BYTES];
  private int state = Transitions.GROUND;

  Parser(TextReader text, Handler handler) {
    this.text = text;
    this.handler = handler;
  }

  boolean isBetweenSequences() {
    return state == Transitions.GROUND;
  }

  void feed(Bytes output) {
    for (int from = 0; from < output.length(); ) {
      int length = Math.min(output.length() - from, BLOCK_BYTES);
      output.slice(from, from + length).copyInto(block, 0);
      feed(block, 0, length);
      from += length;
    }
  }

  void feed(byte[] in, int at, int end) {
    int current = state;
    while (at < end) {
      if (current == Transitions.GROUND && (at = text.read(in, at, end)) == end) {
        break;
      }
      int next = in[at++] & 0xff;
      int entry = Transitions.lookUp(current, next);
      current = Transitions.nextState(entry);
      switch (Transitions.action(entry)) {
        case Transitions.CONTROL -> handler.control(next);
        case Transitions.BEGIN -> sequence.clear();
        case Transitions.PREFIX -> sequence.prefix(next);
        case Transitions.PARAMETER -> at = sequence.readParameters(in, at - 1, end);
        case Transitions.INTERMEDIATE -> sequence.intermediate(next);
        case Transitions.END_ESCAPE -> {
          sequence.finish(next);
          handler.escape(sequence);
        }
        case Transitions.END_CSI -> {
          sequence.finish(next);
          handler.controlSequence(sequence);
        }
        case Transitions.END_MALFORMED -> handler.malformedSequence();
        case Transitions.BEGIN_STRING -> string.begin(next);
        case Transitions.STRING_BYTE -> string.add(next);
        case Transitions.END_STRING -> {
          string.finish(next);
          sequence.clear();
          handler.controlString(string);
        }
        case Transitions.READ_AGAIN -> at--;
        default -> {}
      }
    }
    state = current;
  }
}
