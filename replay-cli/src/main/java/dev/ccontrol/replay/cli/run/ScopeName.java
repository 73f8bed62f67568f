package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes the default scope of a command line, such as {@code bash-release.sh-1a2b3c}: the names of
 * its program and script, and then a hash of the whole line if it has more words. Other arguments
 * are never shown, since any may be a secret. Known secrets and this machine's folders are left out
 * of the hash too.
 */
public final class ScopeName {
  private static final Pattern SCRIPT =
      Pattern.compile("[\\w.-]+\\.(sh|bash|zsh|py|rb|pl|js|mjs|ts|exp|tcl|bats)");
  private static final int HASH_BYTES = 3;

  private ScopeName() {}

  public static String of(Launch command, Path cwd, Replay secrets) {
    String program = portable(command.program(), cwd);
    List<String> args = command.args().stream().map(arg -> portable(arg, cwd)).toList();
    var words = new ArrayList<>(List.of(program));
    words.addAll(
        args.isEmpty() ? args : secrets.storedArgs(Launch.of(command.program(), args).withPipes()));
    var shown = new ArrayList<>(List.of(fileName(program)));
    if (words.size() > 1 && SCRIPT.matcher(fileName(words.get(1))).matches()) {
      shown.add(fileName(words.get(1)));
    }
    return String.join("-", shown) + (shown.equals(words) ? "" : "-" + hash(words));
  }

  /** A path in the working folder becomes relative, and any other its file name. */
  private static String portable(String word, Path cwd) {
    if (!word.startsWith("/") && !word.startsWith("./") && !word.startsWith("../")) {
      return word;
    }
    if (word.chars().anyMatch(Character::isWhitespace) && !new java.io.File(word).exists()) {
      return word; // a script given to sh -c
    }
    Path path = cwd.resolve(word).normalize();
    return path.startsWith(cwd) && !path.equals(cwd)
        ? cwd.relativize(path).toString()
        : path.equals(cwd) ? "." : fileName(path.toString());
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static String hash(List<String> words) {
    return HexFormat.of().formatHex(Bytes.utf8(String.join("\0", words)).sha256(), 0, HASH_BYTES);
  }
}
