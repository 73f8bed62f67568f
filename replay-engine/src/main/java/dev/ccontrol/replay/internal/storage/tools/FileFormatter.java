package dev.ccontrol.replay.internal.storage.tools;

import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;

/** Writes what a tape says of files as lines for a person. */
final class FileFormatter {
  private static final int DIGEST_DIGITS = 12;

  private FileFormatter() {}

  /** Returns a line for each file that the call is matched on. */
  static List<String> reads(TapeMeta meta) {
    var lines = new ArrayList<String>();
    if (meta.reads() != null) {
      meta.reads()
          .forEach(
              (path, digest) ->
                  lines.add(
                      "# given " + TerminalText.visible(path) + " (" + describe(digest) + ")"));
    }
    return lines;
  }

  /**
   * Returns a line for each change, and below it the lines into which {@code shown} turns its text.
   */
  static List<String> changes(List<FileChange> changes, Function<String, List<String>> shown) {
    var lines = new ArrayList<String>();
    for (FileChange change : changes) {
      lines.add("  > " + heading(change));
      if (change.after() instanceof FileState.Content file && file.isText()) {
        shown.apply(file.data().text()).forEach(line -> lines.add("  | " + line));
      }
    }
    return lines;
  }

  private static String heading(FileChange change) {
    String path = TerminalText.visible(change.path());
    if (change.after() instanceof FileState.Absent) {
      return "removed " + path + " (" + describe(change.before()) + ")";
    }
    String after = describe(change.after());
    return change.before() instanceof FileState.Absent
        ? "made " + path + " (" + after + ")"
        : "changed " + path + " (" + after + "; was " + describe(change.before()) + ")";
  }

  private static String describe(FileState state) {
    if (state instanceof FileState.Content file) {
      return (file.isText()
              ? "text"
              : file.data().length()
                  + " bytes, SHA-256 "
                  + HexFormat.of().formatHex(file.data().sha256(), 0, DIGEST_DIGITS / 2))
          + (file.executable() ? ", executable" : "")
          + mode(file.mode());
    }
    if (state instanceof FileState.Digest digest) {
      return digest.value().length() > DIGEST_DIGITS
          ? "digest " + digest.value().substring(0, DIGEST_DIGITS)
          : digest.value();
    }
    if (state instanceof FileState.Link link) {
      return "link to " + TerminalText.visible(link.target());
    }
    return state instanceof FileState.Folder folder ? "folder" + mode(folder.mode()) : "nothing";
  }

  private static String mode(int mode) {
    return mode == FileState.USUAL_MODE ? "" : ", mode " + Integer.toOctalString(mode);
  }
}
