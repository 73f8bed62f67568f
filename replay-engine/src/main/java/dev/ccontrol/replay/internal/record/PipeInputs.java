package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Objects;

/**
 * Groups what a program read from a pipe into inputs: all that it read before it next wrote output
 * or files.
 */
final class PipeInputs {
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
        writer.add(step.control != null ? step.control : input(group), group, 0);
        start = i + 1;
      }
    }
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
