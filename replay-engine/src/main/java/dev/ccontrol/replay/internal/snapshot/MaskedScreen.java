package dev.ccontrol.replay.internal.snapshot;

import dev.ccontrol.replay.internal.redact.Folders;
import dev.ccontrol.replay.internal.regex.LinearRegex;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** A screen as one snapshot shows it. */
record MaskedScreen(List<MaskedRow> rows, SnapshotText text) {
  /** {@code starred} is the same screen with a star in each cell of a secret. */
  static MaskedScreen of(
      Screen screen,
      Screen starred,
      Snapshot snapshot,
      List<LinearRegex> patterns,
      Folders folders) {
    String cwd = folders.valueOf("cwd");
    String project = folders.valueOf("project");
    var rows = new ArrayList<MaskedRow>();
    var styles = new ArrayList<StyleRun>();
    for (int i = 0; i < screen.content().size(); i++) {
      MaskedRow row =
          MaskedRow.of(i, screen.content().get(i), starred.content().get(i), snapshot.regions());
      // One folder may lie within the other, so the longer path goes first.
      row =
          cwd.length() >= project.length()
              ? row.withoutFolder(cwd, "{{cwd}}").withoutFolder(project, "{{project}}")
              : row.withoutFolder(project, "{{project}}").withoutFolder(cwd, "{{cwd}}");
      row = row.withoutMatches(patterns);
      rows.add(row);
      if (snapshot.styles()) {
        styles.addAll(row.styles(i));
      }
    }
    return new MaskedScreen(
        rows,
        new SnapshotText(
            screen.size().cols(),
            rows.stream().map(MaskedRow::text).toList(),
            snapshot.styles() ? styles : null));
  }
}
