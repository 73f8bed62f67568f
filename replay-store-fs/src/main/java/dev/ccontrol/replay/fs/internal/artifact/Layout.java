package dev.ccontrol.replay.fs.internal.artifact;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names in an artifacts folder. */
final class Layout {
  static final String RUN = "run.json";
  static final String POLICY = "policy.json";
  static final String SCENARIO = "scenario.json";
  static final String TRANSCRIPT = "transcript.log";
  static final String EVENTS = "events.jsonl";
  static final String STYLES = "styles.jsonl";
  static final String NORMALIZATION = "normalization.json";
  static final String ACTIONS = "driver-actions.jsonl";
  static final String MASKED = "masked.json";
  static final String ORIGIN = "origin.json";
  static final String TAPE = "tapes/run.json5";
  static final String CHECKSUMS = "checksums.json";
  static final String VERDICT = "replay.json";
  static final String DIFF = "diff.json";
  static final String SNAPSHOTS = "snapshots";

  /** The files that a run may write, except its snapshots and checksums. */
  static final List<String> FILES =
      List.of(
          RUN,
          POLICY,
          SCENARIO,
          TRANSCRIPT,
          EVENTS,
          STYLES,
          NORMALIZATION,
          ACTIONS,
          MASKED,
          ORIGIN,
          TAPE);

  static final List<String> SUBFOLDERS = List.of(SNAPSHOTS, "tapes");

  private static final Pattern SNAPSHOT = Pattern.compile("snapshots/\\d{6,}\\.json");
  private static final Pattern RERUN =
      Pattern.compile("replay-\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private Layout() {}

  static String snapshot(int index) {
    return String.format(Locale.ROOT, "%s/%06d.json", SNAPSHOTS, index + 1);
  }

  static boolean isSnapshot(String name) {
    return SNAPSHOT.matcher(name).matches();
  }

  /** Returns the snapshots that are there, in order. */
  static List<String> snapshotsIn(Path folder) throws IOException {
    return children(folder.resolve(SNAPSHOTS)).stream()
        .map(file -> SNAPSHOTS + "/" + file.getFileName())
        .filter(Layout::isSnapshot)
        .sorted()
        .toList();
  }

  /** Returns the folders of the runs that were compared with this one. */
  static List<Path> rerunsIn(Path folder) throws IOException {
    return children(folder).stream()
        .filter(
            child ->
                RERUN.matcher(String.valueOf(child.getFileName())).matches()
                    && Files.isDirectory(child, NOFOLLOW_LINKS))
        .toList();
  }

  static List<Path> children(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.toList();
    }
  }
}
