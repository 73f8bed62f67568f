package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.command.CommandGroup;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** The table of the commands that a session's server runs. */
@Command(header = "The commands of an open session.")
public final class SessionCommands extends CommandGroup {
  /** The commands by name, in the order of the help. {@code bin/ccontrol} lists the names too. */
  public static final List<Map.Entry<String, Class<? extends CliCommand>>> ALL =
      List.of(
          Map.entry("keys", InputCommand.Keys.class),
          Map.entry("type", InputCommand.Type.class),
          Map.entry("paste", InputCommand.Paste.class),
          Map.entry("click", MouseCommand.Click.class),
          Map.entry("drag", MouseCommand.Drag.class),
          Map.entry("scroll", MouseCommand.Scroll.class),
          Map.entry("focus", InputCommand.Focus.class),
          Map.entry("resize", InputCommand.Resize.class),
          Map.entry("screen", ScreenCommand.class),
          Map.entry("wait", WaitCommand.class),
          Map.entry("close", CloseCommand.class));

  SessionCommands() {
    ALL.forEach(command -> add(command.getKey(), command.getValue()));
  }
}
