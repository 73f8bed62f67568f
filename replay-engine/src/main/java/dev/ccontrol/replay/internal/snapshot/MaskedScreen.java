package dev.ccontrol.replay.internal.snapshot;

import dev.ccontrol.replay.internal.redact.Folders;
import dev.ccontrol.replay.internal.regex.LinearRegex;
import dev.ccontrol.replay.internal.terminal.ScreenSearch;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A screen as one snapshot shows it.
 *
 * <p>Whether a line wraps may depend on the length of what is masked in it. So such a line becomes
 * one row, and the rows below move up. A full-screen program places each row itself, so on the
 * alternate screen each row is a line.
 */
record MaskedScreen(List<MaskedRow> rows, SnapshotText text) {

  /** {@code starred} is the same screen with a star in each cell of a secret. */
  static MaskedScreen of(
      Screen screen,
      Screen starred,
      Snapshot snapshot,
      List<LinearRegex> patterns,
      Folders folders) {
    var rows = new ArrayList<MaskedRow>();
    int height = screen.content().size();
    for (int first = 0, end; first < height; first = end) {
      end = screen.alternateScreen() ? first + 1 : ScreenSearch.endOfLine(screen, first);
      List<Row> real = screen.content().subList(first, end);
      List<Row> hidden = starred.content().subList(first, end);
      MaskedRow line = MaskedRow.of(first, real, hidden, snapshot.regions());
      MaskedRow masked = withoutFolders(line, folders).withoutMatches(patterns);
      if (real.size() == 1 || !real.equals(hidden) || !masked.equals(line)) {
        rows.add(masked);
      } else {
        for (int i = first; i < end; i++) {
          List<Row> row = List.of(screen.content().get(i));
          rows.add(MaskedRow.of(i, row, row, snapshot.regions()));
        }
      }
    }
    rows.addAll(Collections.nCopies(height - rows.size(), new MaskedRow(List.of())));
    return new MaskedScreen(
        rows,
        new SnapshotText(
            screen.size().cols(),
            rows.stream().map(MaskedRow::text).toList(),
            snapshot.styles() ? stylesOf(rows) : null));
  }

  private static MaskedRow withoutFolders(MaskedRow line, Folders folders) {
    String cwd = folders.valueOf("cwd");
    String project = folders.valueOf("project");
    // One folder may lie within the other, so the longer path goes first.
    return cwd.length() >= project.length()
        ? line.withoutFolder(cwd, "{{cwd}}").withoutFolder(project, "{{project}}")
        : line.withoutFolder(project, "{{project}}").withoutFolder(cwd, "{{cwd}}");
  }

  private static List<StyleRun> stylesOf(List<MaskedRow> rows) {
    var styles = new ArrayList<StyleRun>();
    for (int i = 0; i < rows.size(); i++) {
      styles.addAll(rows.get(i).styles(i));
    }
    return styles;
  }
}
