package dev.ccontrol.replay.internal.runtime.settings;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** Patterns for paths, as in a shell, with {@code **} for any number of folders. Immutable. */
public final class Globs {
  public static final Globs NONE = new Globs(List.of(), List.of());

  private final List<String> texts;
  private final List<PathMatcher> matchers;

  private Globs(List<String> texts, List<PathMatcher> matchers) {
    this.texts = texts;
    this.matchers = matchers;
  }

  /** Adds a pattern, or refuses it with {@code E_CLI_INVALID_ARG}. */
  public Globs with(String glob) {
    String text = glob.replaceFirst("^(\\./)+", "").replaceFirst("(?<=.)/+$", "");
    var moreTexts = new ArrayList<>(texts);
    var moreMatchers = new ArrayList<>(matchers);
    moreTexts.add(text);
    try {
      // Java's "**/" stands for at least one folder.
      for (String form :
          new LinkedHashSet<>(
              List.of(text, text.replace("**/", ""), text.replaceFirst("\\*\\*/", "")))) {
        moreMatchers.add(FileSystems.getDefault().getPathMatcher("glob:" + form));
      }
    } catch (PatternSyntaxException e) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          TerminalText.quote(glob) + " is not a pattern for paths: " + e.getDescription());
    }
    return new Globs(List.copyOf(moreTexts), List.copyOf(moreMatchers));
  }

  public List<String> texts() {
    return texts;
  }

  /**
   * Returns whether a pattern matches this absolute path, or its spelling relative to one of the
   * bases.
   */
  public boolean matches(Path path, List<Path> bases) {
    for (PathMatcher matcher : matchers) {
      if (matcher.matches(path)) {
        return true;
      }
      for (Path base : bases) {
        if (path.startsWith(base) && matcher.matches(base.relativize(path))) {
          return true;
        }
      }
    }
    return false;
  }
}
