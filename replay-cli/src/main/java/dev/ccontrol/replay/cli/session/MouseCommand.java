package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.Target;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;

/** The commands that use the mouse in a session. */
abstract class MouseCommand extends SessionCommand {
  private static final String PLACE = "ROW,COL, counted from 0, or a text on the screen.";
  private static final String PROTOCOL = "The program must have asked for the mouse.";
  private static final Pattern CELL = Pattern.compile("(\\d{1,9}),(\\d{1,9})");

  private final Arg<List<MouseAction.Modifier>> held =
      repeated("--hold", "KEY", MouseAction.Modifier.class, "Hold shift, alt or ctrl meanwhile.")
          .splitAtCommas();
  private final Arg<Integer> index =
      option(
          "--index",
          "N",
          Integer.class,
          "Take this one of several equal texts, from 0. With it, a place such as 1,5 is a text too.");

  abstract MouseAction action(Set<MouseAction.Modifier> modifiers);

  @Override
  final int run(SessionServer server) {
    return printer().print(server.session().perform(action(Set.copyOf(held.value()))));
  }

  /** Returns the place to which {@code --index} applies. */
  final Target target(String place) {
    return index.given() ? Target.text(place, index.value()) : plainTarget(place);
  }

  private static Target plainTarget(String place) {
    Matcher cell = CELL.matcher(place);
    return cell.matches()
        ? Target.cell(Integer.parseInt(cell.group(1)), Integer.parseInt(cell.group(2)))
        : Target.text(place);
  }

  final Arg<MouseAction.Button> buttonOption() {
    return option(
            "--button", "BUTTON", MouseAction.Button.class, "left (the default), middle or right.")
        .byDefault(MouseAction.Button.LEFT);
  }

  @Command(
      header = "Click in a session, and print its screen.",
      description = PROTOCOL,
      footer = {"  ccontrol click top MEM%%", "  ccontrol click files 4,10 --count 2"})
  static final class Click extends MouseCommand {
    private final Arg<String> place = operand("PLACE", String.class, PLACE).required();
    private final Arg<MouseAction.Button> button = buttonOption();
    private final Arg<Integer> count =
        option("--count", "N", Integer.class, "2 for a double click.").byDefault(1);

    @Override
    MouseAction action(Set<MouseAction.Modifier> modifiers) {
      return new MouseAction.Click(target(place.value()), button.value(), count.value(), modifiers);
    }
  }

  @Command(
      header = "Drag with the mouse in a session, and print its screen.",
      description = PROTOCOL + " --index applies to FROM.",
      footer = "  ccontrol drag edit 0,0 2,15")
  static final class Drag extends MouseCommand {
    private final Arg<String> from = operand("FROM", String.class, PLACE).required();
    private final Arg<String> to = operand("TO", String.class, PLACE).required();
    private final Arg<MouseAction.Button> button = buttonOption();

    @Override
    MouseAction action(Set<MouseAction.Modifier> modifiers) {
      return new MouseAction.Drag(
          target(from.value()), plainTarget(to.value()), button.value(), modifiers);
    }
  }

  @Command(
      header = "Turn the mouse wheel in a session, and print its screen.",
      description = PROTOCOL,
      footer = {"  ccontrol scroll edit down", "  ccontrol scroll edit up --count 5 --at 3,60"})
  static final class Scroll extends MouseCommand {
    private final Arg<MouseAction.Direction> direction =
        operand("DIRECTION", MouseAction.Direction.class, "up, down, left or right.").required();
    private final Arg<Integer> count =
        option("--count", "N", Integer.class, "Turn by this many steps. Default: 1.").byDefault(1);
    private final Arg<String> place =
        option("--at", "PLACE", String.class, PLACE + " Default: the middle.");

    @Override
    MouseAction action(Set<MouseAction.Modifier> modifiers) {
      return new MouseAction.Scroll(
          direction.value(),
          count.value(),
          place.given() ? target(place.value()) : null,
          modifiers);
    }
  }
}
