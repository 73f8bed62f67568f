package dev.ccontrol.replay.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.session.ScreenPrinter.Extra;
import dev.ccontrol.replay.picture.ScreenPicture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** {@code ccontrol screen}. */
@Command(
    header = "Print a session's screen, or save a picture of it.",
    description =
        "The last screen of a program that has ended stays until 'ccontrol close'. Rows and columns count from 0.",
    footer = {"  ccontrol screen edit --cursor --styles", "  ccontrol screen edit --png edit.png"})
final class ScreenCommand extends SessionCommand {
  private final Arg<Boolean> cursor =
      flag("--cursor", "Add the cursor's row and column. JSON always has them.");
  private final Arg<Boolean> styles =
      flag(
          "--styles",
          "Add each piece of text that has a colour or an attribute, such as a selected line.");
  private final Arg<Boolean> scrollback =
      flag("--scrollback", "Start with the last 1,000 lines that have left the top.");
  private final Arg<Path> svg = option("--svg", "FILE", Path.class, "Also save the screen as SVG.");
  private final Arg<Path> png = option("--png", "FILE", Path.class, "Also save the screen as PNG.");

  @Override
  int run(SessionServer server) throws IOException {
    OpenSession.Outcome outcome = server.session().look();
    if (svg.given()) {
      save(svg.value(), ScreenPicture.svg(outcome.screen()).getBytes(UTF_8));
    }
    if (png.given()) {
      save(png.value(), ScreenPicture.png(outcome.screen()));
    }
    return printer()
        .print(outcome, Stream.of(Extra.values()).filter(this::wanted).toArray(Extra[]::new));
  }

  private boolean wanted(Extra extra) {
    return switch (extra) {
      case CURSOR -> cursor.value();
      case STYLES -> styles.value();
      case SCROLLBACK -> scrollback.value();
    };
  }

  /** The sandboxed program could have put a link or a FIFO there, to have us write elsewhere. */
  private void save(Path name, byte[] picture) throws IOException {
    Path file = callersPath(name);
    if (Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      throw misuse(name + " is not a plain file. Name a file for the picture.");
    }
    Files.write(file, picture, CREATE, TRUNCATE_EXISTING, WRITE, NOFOLLOW_LINKS);
  }
}
