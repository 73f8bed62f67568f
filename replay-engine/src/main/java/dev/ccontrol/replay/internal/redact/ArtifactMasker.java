package dev.ccontrol.replay.internal.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.redact.EditFinder.Place;
import dev.ccontrol.replay.internal.terminal.ScreenSearch;
import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Masks the artifacts of a finished conversation: screens, output, keys and messages.
 *
 * <p>Artifacts can show a secret in fragments: half typed, partly scrolled away or drawn over. So
 * besides whole secrets, this masks every fragment that the masked tape does not show as ordinary
 * text.
 */
public final class ArtifactMasker {
  private static final int PIECE = 4;
  private static final int CONTEXT_LINES = 64;

  /** What starts each line of a screen that a message shows. */
  private static final Pattern GUTTER = Pattern.compile("\n *\\d+ \\| ?");

  private final Secrets secrets;

  /**
   * Also knows the common words that were typed as passwords, which output may show for other
   * reasons.
   */
  private final Secrets inInput;

  private final FragmentFinder pieces = new FragmentFinder(PIECE);

  /** Learns the secrets of a recording that has not been masked. */
  public ArtifactMasker(Secrets secrets, Tape recording) {
    this.secrets = secrets;
    Tape masked = secrets.mask(Lookalikes.escape(recording));
    inInput = secrets.withPlacedSecretsOf(recording);
    secrets.values().forEach(value -> pieces.add(Bytes.utf8(value).latin1()));
    if (!pieces.isEmpty()) {
      String text = new VisibleText(Transcript.of(masked.exchanges()).out().latin1(), false).text();
      pieces.remove(TapeMasker.PLACEHOLDER.matcher(text).replaceAll("\0"));
    }
  }

  /** Masks whole secrets in something that the user wrote. */
  public String value(String text) {
    ByteStream stream = ByteStream.of(text);
    return spliced(stream, 1, valueEdits(stream)).get(0);
  }

  /**
   * Like {@link #value(String)}, with what a function makes of each secret in place of stars.
   *
   * @param before what precedes the text in a command line, which can mark it as a secret
   */
  public String value(String before, String text, UnaryOperator<String> replace) {
    ByteStream stream = ByteStream.of(text);
    var edits = new ArrayList<>(valueEdits(stream));
    int start = length(before);
    secrets.edits(stream(List.of(before, text)), Place.VALUE).stream()
        .filter(edit -> edit.start() >= start)
        .forEach(edit -> edits.add(edit.shifted(-start)));
    return spliced(stream, 1, replacing(Edit.disjoint(edits), stream, replace)).get(0);
  }

  private List<Edit> valueEdits(ByteStream stream) {
    return withFindings(secrets.edits(stream, Place.VALUE), stream, Place.VALUE);
  }

  /** Masks something that stands for part of the output, such as a text to wait for. */
  public String excerpt(String text) {
    return output(List.of(value(text))).get(0);
  }

  /** Masks a text that may quote the program, and show its screen with numbered lines. */
  public String message(String text) {
    List<String> gutters = GUTTER.matcher(text).results().map(MatchResult::group).toList();
    List<String> lines = output(List.of(GUTTER.split(text, -1)));
    var joined = new StringBuilder(lines.get(0));
    for (int i = 0; i < gutters.size(); i++) {
      joined.append(gutters.get(i)).append(lines.get(i + 1));
    }
    // Again, for a secret that is quoted, or is a word only once the lines are apart.
    return secrets.mask(joined.toString());
  }

  /** Masks output that came in parts. A secret's mask goes into the part in which it began. */
  public List<String> output(List<String> parts) {
    ByteStream stream = stream(parts);
    return spliced(stream, parts.size(), shownEdits(stream));
  }

  /** Masks keys that were sent in parts, in the same way as {@link #output}. */
  public List<String> input(List<String> parts) {
    ByteStream stream = stream(parts);
    return spliced(stream, parts.size(), inputEdits(stream));
  }

  /** Like {@link #input(List)}, with what a function makes of each secret in place of stars. */
  public List<String> input(List<String> parts, UnaryOperator<String> replace) {
    ByteStream stream = stream(parts);
    return spliced(stream, parts.size(), replacing(inputEdits(stream), stream, replace));
  }

  private List<Edit> inputEdits(ByteStream stream) {
    return withFindings(inInput.edits(stream, Place.INPUT), stream, Place.INPUT);
  }

  private static List<Edit> replacing(
      List<Edit> edits, ByteStream stream, UnaryOperator<String> replace) {
    var replaced = new ArrayList<Edit>();
    for (Edit edit : edits) {
      String secret = Keystrokes.corrected(stream.slice(edit.start(), edit.end()).text());
      replaced.add(
          new Edit(edit.start(), edit.end(), () -> Bytes.utf8(replace.apply(secret)).latin1()));
    }
    return replaced;
  }

  /**
   * Adds secrets that the tape never held in one run of bytes, such as one that was drawn a cell at
   * a time.
   */
  private List<Edit> withFindings(List<Edit> known, ByteStream stream, Place place) {
    return Edit.disjoint(
        Stream.concat(known.stream(), secrets.findings(stream, place).stream()).toList());
  }

  private static ByteStream stream(List<String> parts) {
    return new ByteStream(parts.stream().map(Bytes::utf8).toList());
  }

  private static List<String> spliced(ByteStream stream, int parts, List<Edit> edits) {
    var applier = new EditApplier(stream, edits);
    return Stream.generate(() -> Bytes.join(applier.next()).text()).limit(parts).toList();
  }

  private List<Edit> shownEdits(ByteStream stream) {
    List<Edit> whole = secrets.edits(stream, Place.OUTPUT);
    if (pieces.isEmpty()) {
      return whole;
    }
    var taken = new BitSet();
    whole.forEach(edit -> taken.set(edit.start(), edit.end()));
    var edits = new ArrayList<>(whole);
    for (Edit piece : stream.search(ByteStream.CONTEXT, pieces::masks)) {
      if (taken.nextClearBit(piece.start()) < piece.end()) {
        edits.add(piece);
      }
    }
    return Edit.disjoint(edits);
  }

  /**
   * Puts a star in each cell of a secret, so that the rest stays where it was. Drops the
   * scrollback.
   */
  public Screen screen(Screen screen) {
    // A secret may have begun on lines that have scrolled away.
    List<String> above =
        screen
            .scrollback()
            .subList(
                Math.max(0, screen.scrollback().size() - CONTEXT_LINES),
                screen.scrollback().size());
    String before = String.join("\n", above) + "\n";
    String text = before + ScreenSearch.unwrappedText(screen) + "\n";
    var covered = new BitSet();
    ByteStream stream = ByteStream.of(text);
    withFindings(shownEdits(stream), stream, Place.OUTPUT)
        .forEach(edit -> covered.set(edit.start(), edit.end()));
    // A narrow column cuts a secret off, and the output then never held it whole.
    secrets
        .finder()
        .pieces()
        .masks(Bytes.utf8(text).latin1())
        .forEach(edit -> covered.set(edit.start(), edit.end()));
    var rows = new ArrayList<Row>();
    int at = length(before);
    for (Row row : screen.content()) {
      int end = at + length(row.text());
      BitSet own = covered.get(at, end);
      rows.add(own.isEmpty() ? row : starred(row, own));
      at = row.wrapped() ? end : end + 1;
    }
    return new Screen(
        screen.size(),
        rows,
        screen.cursor(),
        screen.alternateScreen(),
        message(screen.title()),
        List.of());
  }

  private static Row starred(Row row, BitSet bytes) {
    var cells = new ArrayList<Cell>();
    var text = new StringBuilder();
    int written = length(row.text());
    int at = 0;
    boolean hidden = false;
    for (Cell cell : row.cells()) {
      int end = at + length(cell.text());
      hidden = cell.width() == 0 ? hidden : !bytes.get(at, end).isEmpty();
      cells.add(hidden ? new Cell("*", 1, cell.style()) : cell);
      text.append(hidden ? "*" : at < written ? cell.text() : "");
      at = end;
    }
    return new Row(text.toString(), cells, row.wrapped());
  }

  private static int length(String text) {
    return text.getBytes(UTF_8).length;
  }
}
