package dev.ccontrol.replay.internal.snapshot;

import dev.ccontrol.replay.internal.regex.LinearRegex;
import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.screen.Style;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A row as a snapshot shows it. A region is masked cell for cell. A secret, a folder or a pattern's
 * match becomes a mark of fixed length, since its own length may differ on the next run.
 */
record MaskedRow(List<Piece> pieces) {
  static final String SECRET = "***";

  private static final String REGION = "░";
  static final String MATCH = "░░░";

  /**
   * A character, or a mark.
   *
   * @param origin the column of the screen at which it begins, counted on across a line's rows
   */
  record Piece(String text, int width, Style style, int origin) {
    static Piece mark(String text, int origin) {
      return new Piece(text, text.length(), Style.DEFAULT, origin);
    }
  }

  /**
   * Joins the rows of one line.
   *
   * @param first the number of the first row
   * @param starred the same rows with a star in each cell of a secret
   */
  static MaskedRow of(int first, List<Row> rows, List<Row> starred, List<Snapshot.Region> regions) {
    var pieces = new ArrayList<Piece>();
    BitSet secret = secretCells(cellsOf(rows), cellsOf(starred));
    boolean inSecret = false;
    int at = 0;
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      // A wide character that did not fit leaves a cell at the edge, which is no part of the line.
      int unread = i < rows.size() - 1 ? row.text().length() : Integer.MAX_VALUE;
      for (int col = 0; col < row.cells().size(); col++, at++) {
        Cell cell = row.cells().get(col);
        if (unread <= 0) {
          continue;
        }
        unread -= cell.text().length();
        boolean inRegion = covered(first + i, col, regions);
        if (inRegion || halfCovered(first + i, row, col, regions)) {
          pieces.add(Piece.mark(REGION, at));
        } else if (secret.get(at) && !inSecret) {
          pieces.add(Piece.mark(SECRET, at));
        } else if (!secret.get(at) && cell.width() > 0) {
          pieces.add(new Piece(cell.text(), cell.width(), cell.style(), at));
        }
        inSecret = secret.get(at) && !inRegion;
      }
    }
    return new MaskedRow(pieces);
  }

  private static List<Cell> cellsOf(List<Row> rows) {
    return rows.stream().flatMap(row -> row.cells().stream()).toList();
  }

  private static boolean covered(int row, int col, List<Snapshot.Region> regions) {
    return regions.stream().anyMatch(region -> region.contains(row, col));
  }

  /** Returns whether a region covers the other half of a wide character. */
  private static boolean halfCovered(int number, Row row, int col, List<Snapshot.Region> regions) {
    int width = row.cells().get(col).width();
    int other = width == 2 ? col + 1 : col - 1;
    return width != 1 && covered(number, other, regions);
  }

  /** A secret may itself hold stars, so each run of stars counts that has one new star in it. */
  private static BitSet secretCells(List<Cell> real, List<Cell> starred) {
    var secret = new BitSet();
    for (int start = 0, end; start < real.size(); start = end + 1) {
      end = start;
      while (end < real.size() && starred.get(end).text().equals("*")) {
        end++;
      }
      secret.set(start, end, !real.subList(start, end).equals(starred.subList(start, end)));
    }
    return secret;
  }

  String text() {
    return SnapshotText.trimmed(pieces.stream().map(Piece::text).collect(Collectors.joining()));
  }

  /** Puts a name in place of a folder's path, unless that is only a part of a longer name. */
  MaskedRow withoutFolder(String path, String name) {
    String text = text();
    if (path.length() < 2 || !text.contains(path)) {
      return this;
    }
    var chars = new BitSet();
    Pattern.compile("(?<![\\w.-])" + Pattern.quote(path) + "(?![\\w-])")
        .matcher(text)
        .results()
        .forEach(match -> chars.set(match.start(), match.end()));
    return replacing(chars, name);
  }

  MaskedRow withoutMatches(List<LinearRegex> patterns) {
    String text = text();
    var chars = new BitSet();
    patterns.forEach(pattern -> chars.or(pattern.matchedChars(text)));
    return replacing(chars, MATCH);
  }

  private MaskedRow replacing(BitSet chars, String mark) {
    if (chars.isEmpty()) {
      return this;
    }
    var result = new ArrayList<Piece>();
    int at = 0;
    boolean inMatch = false;
    for (Piece piece : pieces) {
      boolean matched = !chars.get(at, at + piece.text().length()).isEmpty();
      if (!matched || !inMatch) {
        result.add(matched ? Piece.mark(mark, piece.origin()) : piece);
      }
      inMatch = matched;
      at += piece.text().length();
    }
    return new MaskedRow(result);
  }

  /**
   * Returns the runs of this row. A run goes on over the spaces that look as if it covered them.
   */
  List<StyleRun> styles(int number) {
    var runs = new ArrayList<StyleRun>();
    List<String> words = List.of();
    int first = 0;
    int last = 0;
    int col = 0;
    for (Piece piece : pieces) {
      boolean space = piece.text().equals(" ");
      List<String> own = StyleRun.wordsFor(piece.style());
      own = space ? StyleRun.visibleOnSpace(own) : own;
      if (!own.equals(space ? StyleRun.visibleOnSpace(words) : words)) {
        runs.add(new StyleRun(number, first, last, words));
        words = own;
        first = col;
      }
      col += piece.width();
      last = space && own.isEmpty() ? last : col - 1;
    }
    runs.add(new StyleRun(number, first, last == col - 1 ? StyleRun.END : last, words));
    runs.removeIf(run -> run.words().isEmpty());
    return runs;
  }
}
