package dev.ccontrol.replay.store;

import dev.ccontrol.replay.text.TerminalText;
import java.util.List;
import java.util.Map;

/**
 * What a run did with its tapes, by id and sorted. The lists do not overlap.
 *
 * @param written tapes that were created, extended or replaced
 * @param used tapes that were replayed, or recorded again without change
 * @param unused tapes that were neither
 * @param files for each written tape that has any, the paths that it keeps the changes of
 */
public record Summary(
    List<String> written, List<String> used, List<String> unused, Map<String, List<String>> files) {
  private static final int MOST_LISTED = 50;
  private static final int MOST_FILES = 10;

  /** Copies the lists. */
  public Summary {
    written = List.copyOf(written);
    used = List.copyOf(used);
    unused = List.copyOf(unused);
    files = Map.copyOf(files);
  }

  /** Returns the new and unused tapes as lines for a person; empty if there are none. */
  public String report() {
    var report = new StringBuilder();
    section(report, "New tapes", written);
    section(report, "Unused tapes", unused);
    return report.toString().stripTrailing();
  }

  private void section(StringBuilder report, String title, List<String> ids) {
    if (ids.isEmpty()) {
      return;
    }
    report.append(title).append(":\n");
    for (String id : ids.subList(0, Math.min(ids.size(), MOST_LISTED))) {
      report.append("  ").append(id).append('\n');
      List<String> paths = files.getOrDefault(id, List.of());
      if (!paths.isEmpty()) {
        String named = String.join(", ", paths.subList(0, Math.min(paths.size(), MOST_FILES)));
        report.append("    files: ").append(TerminalText.visible(named));
        report.append(
            paths.size() > MOST_FILES ? " and " + (paths.size() - MOST_FILES) + " more\n" : "\n");
      }
    }
    if (ids.size() > MOST_LISTED) {
      report.append("  and ").append(ids.size() - MOST_LISTED).append(" more\n");
    }
  }
}
