package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.internal.conversation.AlternateScreen;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * Groups keys sent to a PTY into inputs. Keys that end in Enter and were answered only by their
 * echo make a line; all others stay raw.
 */
final class TerminalInputs {
  private final ExchangeWriter writer;

  TerminalInputs(ExchangeWriter writer) {
    this.writer = writer;
  }

  void add(List<RecordedStep> steps) {
    var run = new ArrayList<RecordedStep>();
    for (RecordedStep step : cutAtLineEnds(steps)) {
      if (step.control != null) {
        addRaw(run);
        run.clear();
        writer.add(step.control, List.of(step), 0);
        continue;
      }
      run.add(step);
      if (Keystrokes.isLineEnd(step.keys.get(step.keys.length() - 1))) {
        addUpToEnter(run);
        run.clear();
      }
    }
    addRaw(run);
  }

  /** Splits writes after each CR, LF or CR LF, and joins a CR LF that came in two writes. */
  private static List<RecordedStep> cutAtLineEnds(List<RecordedStep> steps) {
    var cut = new ArrayList<RecordedStep>(steps.size());
    for (RecordedStep step : steps) {
      Bytes keys = step.keys;
      if (keys.isEmpty()) {
        cut.add(step);
      }
      int start = 0;
      for (int i = 0; i < keys.length(); i++) {
        boolean last = i == keys.length() - 1;
        if (last || Keystrokes.isLineEnd(keys.get(i))) {
          addPiece(cut, step.withKeys(keys.slice(start, i + 1), last));
          start = i + 1;
        }
      }
    }
    return cut;
  }

  private static void addPiece(List<RecordedStep> cut, RecordedStep piece) {
    RecordedStep previous = cut.isEmpty() ? null : cut.get(cut.size() - 1);
    if (previous != null
        && piece.keys.get(0) == '\n'
        && !previous.keys.isEmpty()
        && previous.keys.get(previous.keys.length() - 1) == '\r') {
      RecordedStep joined = previous.withKeys(previous.keys.concat(piece.keys), true);
      joined.addAnswerOf(piece);
      cut.set(cut.size() - 1, joined);
    } else {
      cut.add(piece);
    }
  }

  private void addUpToEnter(List<RecordedStep> run) {
    int enter = run.size() - 1;
    boolean fullScreen = writer.fullScreen();
    int afterOtherKeys = 0;
    int afterOtherOutput = 0;
    for (int i = 0; i <= enter; i++) {
      RecordedStep step = run.get(i);
      if (!TypedLine.isText(step)) {
        afterOtherKeys = i + 1;
      }
      if (i < enter && !step.output().isEmpty()) {
        fullScreen = AlternateScreen.showsAfter(fullScreen, step.outputBytes());
        afterOtherOutput = step.outputBytes().equals(step.keys) ? afterOtherOutput : i + 1;
      }
    }
    for (int start : List.of(afterOtherKeys, Math.max(afterOtherKeys, afterOtherOutput))) {
      TypedLine line =
          fullScreen || start > enter
              ? null
              : TypedLine.of(run.subList(start, run.size()), start == 0);
      if (line != null) {
        addRaw(run.subList(0, start));
        writer.add(line.input(), run.subList(start, run.size()), line.echoLength());
        return;
      }
    }
    addRaw(run);
  }

  /** Keys share an exchange while they go unanswered, or while each is answered by itself alone. */
  private void addRaw(List<RecordedStep> steps) {
    int start = 0;
    while (start < steps.size()) {
      RecordedStep first = steps.get(start);
      int end = start + 1;
      if (first.keys.equals(Keystrokes.CTRL_D) && !writer.fullScreen()) {
        writer.add(new Input.Eof(), List.of(first), 0);
      } else if (echoesItself(first)) {
        while (end < steps.size() && echoesItself(steps.get(end))) {
          end++;
        }
        Bytes keys = TypedLine.keysOf(steps.subList(start, end));
        writer.add(new Input.Raw(keys, Echo.FULL), steps.subList(start, end), keys.length());
      } else {
        while (end < steps.size()
            && steps.get(end - 1).output().isEmpty()
            && steps.get(end - 1).files.isEmpty()
            && !steps.get(end).keys.equals(Keystrokes.CTRL_D)) {
          end++;
        }
        List<RecordedStep> group = steps.subList(start, end);
        writer.add(new Input.Raw(TypedLine.keysOf(group), Echo.NONE), group, 0);
      }
      start = end;
    }
  }

  private static boolean echoesItself(RecordedStep step) {
    return step.keys.get(0) >= ' ' && step.outputBytes().equals(step.keys);
  }
}
