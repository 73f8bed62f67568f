package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.scenario.Action;
import java.util.List;

/** A fault, and the inputs that bring it about. The last input is the one at which it shows. */
record Finding(Fault fault, List<Action> inputs) {
  /**
   * Returns whether this counts as the same fault as a known one. They must look alike; and unless
   * the fault names its place, they must show at the same command. If the known one shows at any
   * input, as its shrinking has proved, it is enough that they follow the same commands.
   */
  boolean isSameFault(Finding other) {
    return fault.resembles(other.fault)
        && (!fault.place().isEmpty()
            || lastCommand().equals(other.lastCommand())
            || (other.showsAtAnyInput() && followsSameCommands(other)));
  }

  String lastCommand() {
    return inputs.isEmpty() ? "" : Inputs.command(inputs.get(inputs.size() - 1));
  }

  private boolean showsAtAnyInput() {
    return !inputs.isEmpty()
        && List.of(Inputs.ANY_LINE, Inputs.ANY_KEY).contains(inputs.get(inputs.size() - 1));
  }

  private boolean followsSameCommands(Finding shrunk) {
    List<String> mine = earlierCommands();
    List<String> needed = shrunk.earlierCommands();
    return !needed.isEmpty()
        && mine.subList(Math.max(0, mine.size() - needed.size()), mine.size()).equals(needed);
  }

  private List<String> earlierCommands() {
    return inputs.stream().limit(Math.max(0, inputs.size() - 1)).map(Inputs::command).toList();
  }
}
