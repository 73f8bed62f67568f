package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.launch.Call;
import java.nio.file.Path;
import java.util.SortedMap;

/** Words the misses that files cause. */
final class FileMisses {
  static final String CHANGED = "has changed since the recording";
  static final String GONE = "is missing, and was there when the call was recorded";
  static final String NEW = "was not there when the call was recorded";

  private static final int MOST_LISTED = 10;

  private FileMisses() {}

  /** The miss for files that the call is matched on, each with what is wrong with it. */
  static TapeMissException given(
      Call call, String tape, SortedMap<Path, String> problems, Path cwd) {
    return miss(
        call,
        "names files that differ from those of " + tape,
        problems,
        "If a file's content does not matter",
        tape,
        cwd);
  }

  /** The miss for files that a replay would have to write. */
  static TapeMissException conflict(
      Call call, String tape, SortedMap<Path, String> problems, Path cwd) {
    return miss(
        call,
        "cannot be replayed from " + tape + " over the files that are here, so none was written",
        problems,
        "To leave a file alone",
        tape,
        cwd);
  }

  private static TapeMissException miss(
      Call call,
      String headline,
      SortedMap<Path, String> problems,
      String condition,
      String tape,
      Path cwd) {
    var text = new StringBuilder(call.launch().programName() + " " + headline + ":");
    problems.entrySet().stream()
        .limit(MOST_LISTED)
        .forEach(
            problem ->
                text.append("\n  ")
                    .append(TapePaths.shown(problem.getKey(), call, cwd))
                    .append(' ')
                    .append(problem.getValue()));
    if (problems.size() > MOST_LISTED) {
      text.append("\n  and ").append(problems.size() - MOST_LISTED).append(" more");
    }
    text.append('\n')
        .append(condition)
        .append(", pass --ignore-files with its name (ReplayBuilder.ignoreFiles).");
    if (problems.containsValue(GONE)) {
      text.append(" If it was only left over from an earlier run, record again without it.");
    }
    return new TapeMissException(
        TapeMissException.Kind.FILES,
        tape,
        call.launch().programName() + " " + headline,
        text.toString());
  }
}
