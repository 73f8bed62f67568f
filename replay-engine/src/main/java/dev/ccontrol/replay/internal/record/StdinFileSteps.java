package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.spi.CallerDescriptor.Extent;
import dev.ccontrol.replay.spi.CallerDescriptor.Reading;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * Logs what a program read from a file on its stdin. The whole file was there from the start, so
 * the input comes before all output, and a replay checks it before it answers.
 */
final class StdinFileSteps {
  private StdinFileSteps() {}

  /** Returns the steps with the input in them. A file that was read in place is no input. */
  static List<RecordedStep> insert(Reading reading, List<RecordedStep> steps) {
    if (reading.extent() == Extent.IN_PLACE) {
      return steps;
    }
    RecordedStep start = steps.get(0);
    var all = new ArrayList<>(List.of(start.withKeys(Bytes.EMPTY, false)));
    if (!reading.data().isEmpty()) {
      all.add(start.withKeys(reading.data(), false));
    }
    if (reading.extent() == Extent.ALL) {
      all.add(new RecordedStep(start.at, Bytes.EMPTY, new Input.Eof(), null));
    }
    all.get(all.size() - 1).addAnswerOf(start);
    all.addAll(steps.subList(1, steps.size()));
    return all;
  }
}
