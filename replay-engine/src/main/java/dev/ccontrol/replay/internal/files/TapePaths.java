package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the paths of files into their spelling on a tape, and back. */
public final class TapePaths {
  private static final String IN_CWD = "{{cwd}}/";

  private TapePaths() {}

  /**
   * Shortens the paths in the working folder of a tape whose folders are placeholders, and sorts
   * each exchange's files.
   */
  public static Tape relativized(Tape tape) {
    return FileChanges.rewrite(
        tape,
        changes ->
            FileChanges.joined(
                changes.stream()
                    .map(change -> change.withPath(relativized(change.path())))
                    .toList()),
        (path, digest) -> Map.entry(relativized(path), digest));
  }

  private static String relativized(String path) {
    return path.startsWith(IN_CWD) && path.indexOf("{{", 1) < 0
        ? path.substring(IN_CWD.length())
        : path;
  }

  /**
   * Returns where a tape's path lies in this call, or null if it is no plain path. Links are
   * resolved only in the part that placeholders stand for.
   */
  static @Nullable Path resolve(
      String stored, Templates templates, Bindings bindings, Path cwd, Host host) {
    int literalFrom = 0;
    for (Placeholder found : Placeholder.findAll(stored)) {
      if (found.start() == literalFrom && !found.escaped() && found.secretNumber() == 0) {
        int slash = stored.indexOf('/', found.end());
        literalFrom = slash < 0 ? literalFrom : slash + 1;
      }
    }
    try {
      Path rest = Path.of(templates.expand(stored.substring(literalFrom), bindings));
      for (Path name : rest) {
        if (Set.of("", ".", "..").contains(name.toString())) {
          return null;
        }
      }
      if (literalFrom > 0) {
        return host.realPath(
                cwd.resolve(templates.expand(stored.substring(0, literalFrom), bindings)))
            .resolve(rest);
      }
      return rest.getParent() != null && stored.startsWith("{{")
          ? host.realPath(cwd.resolve(rest.getParent())).resolve(rest.getFileName())
          : cwd.resolve(rest);
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** Returns a path as a message shows it. */
  static String shown(Path path, Call call, Path cwd) {
    return TerminalText.visible(
        call.mask(
            (path.startsWith(cwd) && !path.equals(cwd) ? cwd.relativize(path) : path).toString()));
  }
}
