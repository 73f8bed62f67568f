package dev.ccontrol.replay.store;

import java.util.List;

/**
 * What a run did with its tapes, by id and sorted. The lists do not overlap.
 *
 * @param written tapes that were created, extended or replaced
 * @param used tapes that were replayed, or recorded again without change
 * @param unused tapes that were neither
 */
public record Summary(List<String> written, List<String> used, List<String> unused) {
  private static final int MOST_LISTED = 50;

  /** Copies the lists. */
  public Summary {
    written = List.copyOf(written);
    used = List.copyOf(used);
    unused = List.copyOf(unused);
  }

  /** Returns the new and unused tapes as lines for a person; empty if there are none. */
  public String report() {
    var report = new StringBuilder();
    section(report, "New tapes", written);
    section(report, "Unused tapes", unused);
    return report.toString().stripTrailing();
  }

  private static void section(StringBuilder report, String title, List<String> ids) {
    if (ids.isEmpty()) {
      return;
    }
    report.append(title).append(":\n");
    for (String id : ids.subList(0, Math.min(ids.size(), MOST_LISTED))) {
      report.append("  ").append(id).append('\n');
    }
    if (ids.size() > MOST_LISTED) {
      report.append("  and ").append(ids.size() - MOST_LISTED).append(" more\n");
    }
  }
}
