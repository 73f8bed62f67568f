package dev.ccontrol.replay.cli.command;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table of commands, of which only the one that is named on the command line gets built. */
public abstract class CommandGroup extends CliCommand {
  private final Map<String, Class<? extends CliCommand>> members = new LinkedHashMap<>();
  private boolean complete;

  /**
   * Adds a command, which needs a constructor without parameters. Help lists them in this order.
   */
  protected final void add(String name, Class<? extends CliCommand> command) {
    members.put(name, command);
  }

  /**
   * Adds more commands, only once they are needed. Naming a command loads its class, which would
   * slow the start of those that the constructor adds.
   */
  protected void addOthers() {}

  final @Nullable Class<? extends CliCommand> member(String name) {
    return members.containsKey(name) ? members.get(name) : members().get(name);
  }

  final Map<String, Class<? extends CliCommand>> members() {
    if (!complete) {
      complete = true;
      addOthers();
    }
    return members;
  }

  @Override
  protected final int run() {
    throw misuse(
        "no command was given. Use one of "
            + String.join(", ", members().keySet())
            + "; --help describes them.");
  }
}
