package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.options.SizeOption;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.text.OsText;
import java.util.List;
import picocli.CommandLine.Command;

/** The commands that give a session's program input other than from the mouse. */
abstract class InputCommand extends SessionCommand {
  private static final String TEXT = "Put -- before a text that starts with a hyphen.";

  /** Sends the input, and returns the screen that answers it. */
  abstract OpenSession.Outcome send(OpenSession session);

  @Override
  final int run(SessionServer server) {
    return printer().print(send(server.session()));
  }

  /** Refuses bytes that are not UTF-8, since an action holds text. */
  private static String text(String word) {
    if (!OsText.encode(word).isUtf8()) {
      throw misuse("the text is not UTF-8. Convert it.");
    }
    return word;
  }

  @Command(
      header = "Press keys in a session, and print its screen.",
      description =
          "A key is a character, Enter, Tab, Backspace, Space, Escape, Insert, Delete, Up, Down, Left, Right, Home, End, PageUp, PageDown or F1 to F12, perhaps after Ctrl+, Alt+ and Shift+. Any other word is typed as it is.",
      footer = {"  ccontrol keys edit Ctrl+X", "  ccontrol keys edit Escape :wq Enter"})
  static final class Keys extends InputCommand {
    private final Arg<List<String>> keys =
        operands("KEY", "Each is pressed once the screen has settled after the one before.")
            .required();

    @Override
    OpenSession.Outcome send(OpenSession session) {
      return session.keys(keys.value().stream().map(InputCommand::text).toList());
    }
  }

  @Command(
      header = "Type text in a session, and print its screen.",
      footer = {"  ccontrol type edit 'Dear Ann,'", "  ccontrol type db --enter 'select 1;'"})
  static final class Type extends InputCommand {
    private final Arg<String> text =
        operand("TEXT", String.class, "Sent as it is, with no escapes. " + TEXT).required();
    private final Arg<Boolean> enter = flag("--enter", "Then press Enter.");

    @Override
    OpenSession.Outcome send(OpenSession session) {
      return session.type(InputCommand.text(text.value()), enter.value());
    }
  }

  @Command(
      header = "Paste text in a session, and print its screen.",
      description =
          "A program that asked for bracketed paste takes it as text, so an editor does not indent it and a shell does not run it.",
      footer = "  ccontrol paste edit \"$(cat letter.txt)\"")
  static final class Paste extends InputCommand {
    private final Arg<String> text = operand("TEXT", String.class, TEXT).required();

    @Override
    OpenSession.Outcome send(OpenSession session) {
      return session.perform(Action.paste(InputCommand.text(text.value())));
    }
  }

  @Command(
      header = "Tell a session's program that its window gained or lost the focus.",
      footer = "  ccontrol focus edit out")
  static final class Focus extends InputCommand {
    enum Change {
      IN,
      OUT
    }

    private final Arg<Change> change = operand("CHANGE", Change.class, "in or out.").required();

    @Override
    OpenSession.Outcome send(OpenSession session) {
      return session.perform(Action.focus(change.value() == Change.IN));
    }
  }

  @Command(
      header = "Change the size of a session's terminal, and print its screen.",
      footer = {"  ccontrol resize edit 40x120", "  ccontrol resize edit 40 120"})
  static final class Resize extends InputCommand {
    private final Arg<List<String>> size =
        operands("SIZE", "ROWSxCOLS, or the two numbers.").required();

    @Override
    OpenSession.Outcome send(OpenSession session) {
      return session.perform(
          new Action.Resize(SizeOption.parse("the size", String.join("x", size.value()))));
    }
  }
}
