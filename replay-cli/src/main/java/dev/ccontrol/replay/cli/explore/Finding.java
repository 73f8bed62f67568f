package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import java.util.List;

/** A fault, and the inputs that bring it about. The last input is the one at which it shows. */
record Finding(Fault fault, List<Action> inputs) {
  /**
   * Returns whether two findings count as one fault. They must look alike; and unless the fault
   * names its place, they must show at the same command, or after the same earlier inputs.
   */
  boolean isSameFault(Finding other) {
    return fault.resembles(other.fault)
        && (!fault.place().isEmpty()
            || lastCommand().equals(other.lastCommand())
            || (inputs.size() > 1 && earlierCommands().equals(other.earlierCommands())));
  }

  String lastCommand() {
    return inputs.isEmpty() ? "" : Inputs.command(inputs.get(inputs.size() - 1));
  }

  private List<String> earlierCommands() {
    return inputs.stream().limit(Math.max(0, inputs.size() - 1)).map(Inputs::command).toList();
  }
}
