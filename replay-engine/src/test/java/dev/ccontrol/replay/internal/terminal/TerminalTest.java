package dev.ccontrol.replay.internal.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Cursor;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.screen.Style;
import dev.ccontrol.replay.screen.Style.Attribute;
import dev.ccontrol.replay.screen.TerminalEvent;
import dev.ccontrol.replay.screen.TerminalEvent.Kind;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TerminalTest {
  private final TinyTerminal tiny = new TinyTerminal(3, 5);

  static List<Arguments> drawings() {
    return List.of(
        arguments("printed spaces stay", "$ ", "$ ||"),
        arguments("erased cells at the end go", "abc\b^[K", "ab||"),
        arguments("skipped cells are spaces", "a^[2Cb", "a  b||"),
        arguments("the last column does not wrap yet", "abcde\r\nf", "abcde|f|"),
        arguments("erasing after a full row keeps it", "abcde^[Kf", "abcde|f|"),
        arguments("without wrapping the last column is reused", "^[?7labcdefg", "abcdg||"),
        arguments("insert mode pushes right", "abcd\r^[4hXY", "XYabc||"),
        arguments("a region scrolls alone", "a\r\nb\r\nc^[1;2r\n\nX", "b|X|c"),
        arguments("origin mode counts from the region", "^[2;3r^[?6hX^[9;2HY", "|X| Y"),
        arguments("reverse index scrolls down at the top", "a\r^Mb", "b|a|"),
        arguments("lines are inserted and deleted", "a\r\nb\r\nc^[H^[2L^[M", "|a|"),
        arguments("tab stops can be set", "^[3g^[3G^H\r\ta\tb^[2Zc", "c a b||"),
        arguments("REP repeats across rows", "é^[6b", "ééééé|éé|"),
        arguments("line drawing by G0", "^(0lqk^(Bq", "┌─┐q||"),
        arguments("line drawing by G1", "^)0x\016x\017x", "x│x||"),
        arguments("a wide character wraps whole", "abcd界", "abcd|界|"),
        arguments("overwriting half a wide character blanks the rest", "界界^[2Gab", " ab||"),
        arguments("deleting half a wide character blanks the rest", "界a\r^[P", " a||"),
        arguments("a wide character pushed over the edge goes whole", "abc界\r^[@", " abc||"),
        arguments("marks move with their letter", "e\u0301x\r^[2@", "  e\u0301x||"),
        arguments("marks go with their letter", "e\u0301\ra", "a||"),
        arguments("CAN abandons a sequence", "^[3\030a^]0;x\030b", "ab||"),
        arguments("strings are not shown", "^Pq#0^\\a^_G^\\b^]8;;url\007c", "abc||"),
        arguments("a reset clears the screen and modes", "^[?7l^(0x^cabcdef", "abcde|f|"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("drawings")
  void draws(String rule, String output, String lines) {
    assertThat(String.join("|", tiny.show(output).lines())).as(rule).isEqualTo(lines);
  }

  @Test
  void cursorStandsPastTheEdgeWhileAWrapIsPending() {
    assertThat(tiny.show("abcde").cursor()).isEqualTo(new Cursor(0, 5, true));
    Screen screen = tiny.show("f^[?25l");
    assertThat(screen.cursor()).isEqualTo(new Cursor(1, 1, false));
    assertThat(screen.content()).extracting(Row::wrapped).containsExactly(true, false, false);
  }

  @ParameterizedTest
  @CsvSource({
    "e9,1",
    "ad,1",
    "301,0",
    "200d,0",
    "fe0f,0",
    "1160,0",
    "600,1",
    "2500,1",
    "754c,2",
    "ff21,2",
    "1f600,2",
    "1fae8,2",
    "2fffd,2",
    "e0100,0",
    "10fffd,1"
  })
  void widthsFollowUnicode(String codePoint, int width) {
    assertThat(tiny.show("a" + Character.toString(Integer.parseInt(codePoint, 16))).cursor().col())
        .isEqualTo(1 + width);
  }

  @Test
  void wideCharacterCoversTwoCells() {
    assertThat(tiny.show("界\u0301a").content().get(0).cells())
        .startsWith(
            new Cell("界\u0301", 2, Style.DEFAULT),
            new Cell("", 0, Style.DEFAULT),
            new Cell("a", 1, Style.DEFAULT),
            Cell.BLANK);
  }

  static List<Arguments> styles() {
    Color none = Color.DEFAULT;
    var rgb = new Color.Rgb(1, 2, 3);
    return List.of(
        arguments("31;102", style(new Color.Indexed(1), new Color.Indexed(10))),
        arguments("38;5;0;48:5:255", style(new Color.Indexed(0), new Color.Indexed(255))),
        arguments("38;2;1;2;3;1", style(rgb, none, Attribute.BOLD)),
        arguments("38:2::1:2:3;48:2:1:2:3", style(rgb, rgb)),
        arguments("1;2;3;4;5;7;8;9", style(none, none, Attribute.values())),
        arguments("1;2;3;4;5;7;8;9;22;23;24;25;27;28;29", Style.DEFAULT),
        arguments("4:3", style(none, none, Attribute.UNDERLINE)),
        arguments("4;4:0", Style.DEFAULT),
        arguments("58;2;1;2;3", Style.DEFAULT),
        arguments("38;5;256;48;2;1", Style.DEFAULT),
        arguments("31;41;39;49", Style.DEFAULT),
        arguments("1;31;", Style.DEFAULT));
  }

  @ParameterizedTest
  @MethodSource("styles")
  void cellsKeepTheirStyle(String parameters, Style style) {
    assertThat(tiny.show("^[" + parameters + "mx").cell(0, 0).style()).isEqualTo(style);
  }

  @Test
  void erasingPaintsOnlyTheBackground() {
    Screen screen = tiny.show("^[1;31;44m^[2J");
    assertThat(screen.cell(2, 4).style()).isEqualTo(style(Color.DEFAULT, new Color.Indexed(4)));
    assertThat(screen.lines()).containsOnly("");
    assertThat(tiny.show("^[m^[2J").cell(2, 4)).isEqualTo(Cell.BLANK);
  }

  @Test
  void alternateScreenLeavesTheMainOneAsItWas() {
    Screen before = tiny.show("$ vi");
    Screen during = tiny.show("^[?1049h^[Ha\n\n\n\nb");
    assertThat(during.alternateScreen()).isTrue();
    assertThat(during.scrollback()).isEmpty();
    assertThat(tiny.show("^[?1049l")).isEqualTo(before);
  }

  @Test
  void scrollbackKeepsTheLatestLinesAndOldSnapshotsKeepTheirs() {
    Screen early = tiny.show("a\r\nb\r\nc\r\n");
    Screen late =
        tiny.show(IntStream.range(0, 5000).mapToObj(n -> n + "\r\n").collect(Collectors.joining()));

    assertThat(late.scrollback()).hasSize(1000).startsWith("3998").endsWith("4997");
    assertThat(tiny.show("^[3J").scrollback()).isEmpty();
    assertThat(early.scrollback()).containsExactly("a");
  }

  @Test
  void shrinkingKeepsTheCursorsRowInView() {
    tiny.show("a\r\nb界\r\ncdef");
    Screen screen = tiny.resize(2, 2);
    assertThat(screen.lines()).containsExactly("b", "cd");
    assertThat(screen.scrollback()).containsExactly("a");
    assertThat(screen.cursor()).isEqualTo(new Cursor(1, 1, true));
    assertThat(tiny.resize(3, 9).lines()).containsExactly("b", "cd", "");
  }

  @Test
  void shrinkingUnderAFullScreenProgramKeepsThePrompt() {
    tiny.show("a\r\nb\r\n$ ^[?1049h^[H");
    tiny.resize(2, 5);
    assertThat(tiny.show("^[?1049lx").lines()).containsExactly("b", "$ x");
  }

  @Test
  void unchangedRowsAreShared() {
    Row first = tiny.show("a\r\nb").content().get(0);
    assertThat(tiny.show("c").content().get(0)).isSameAs(first);
  }

  @Test
  void revisionGrowsOnlyWhenThePictureChanges() {
    tiny.show("ab");
    long drawn = tiny.terminal.revision();
    tiny.show("^[2J^[Hab^]0;title\007");
    assertThat(tiny.terminal.revision()).isEqualTo(drawn);
    tiny.show("\b^[1mb");
    assertThat(tiny.terminal.revision()).isGreaterThan(drawn);
  }

  @Test
  void titlesCanBeSavedAndRestored() {
    assertThat(tiny.show("^]0;shell\007^[22;0t^]2;é;vi^\\").title()).isEqualTo("é;vi");
    assertThat(tiny.show("^[23;0t").title()).isEqualTo("shell");
    assertThat(tiny.events)
        .extracting(TerminalEvent::detail)
        .containsExactly("shell", "é;vi", "shell");
  }

  @Test
  void unknownSequencesAreSkippedAndNamedWithoutTheirText() {
    assertThat(tiny.show("a^[?1337h^]52;c;secret\007^#3^[1?m\007b").line(0)).isEqualTo("ab");
    assertThat(tiny.events)
        .containsExactly(
            new TerminalEvent(Kind.UNSUPPORTED_SEQUENCE, "CSI ?1337h"),
            new TerminalEvent(Kind.UNSUPPORTED_SEQUENCE, "OSC 52"),
            new TerminalEvent(Kind.UNSUPPORTED_SEQUENCE, "ESC #3"),
            new TerminalEvent(Kind.UNSUPPORTED_SEQUENCE, "CSI (malformed)"),
            new TerminalEvent(Kind.BELL, ""));
  }

  @Test
  void invalidUtf8IsReplacedAndReported() {
    tiny.terminal.feed(Bytes.ofLatin1("\342\202a\377\360\237"));
    assertThat(tiny.terminal.screen().line(0)).isEqualTo("\ufffda\ufffd");
    tiny.terminal.endOfOutput();
    assertThat(tiny.terminal.screen().line(0)).isEqualTo("\ufffda\ufffd\ufffd");
    assertThat(tiny.events)
        .extracting(TerminalEvent::detail)
        .containsExactly("e2 82", "ff", "f0 9f");
  }

  @Test
  void floodOfOneKindOfEventHidesNoOther() {
    tiny.show("\007".repeat(10_000) + "^]0;t\007");
    assertThat(tiny.events).hasSize(101).endsWith(new TerminalEvent(Kind.TITLE, "t"));
    tiny.show("\007");
    assertThat(tiny.events).hasSize(102);
  }

  @Test
  void hugeCountsStopAtTheEdges() {
    String huge = "9".repeat(40);
    for (char function : "@ABCDEFGILMPSTXZ`adeb".toCharArray()) {
      tiny.show("x^[" + huge + function);
    }
    assertThat(tiny.show("^[2J^[" + huge + ";" + huge + "Hx").lines())
        .containsExactly("", "", "    x");
  }

  @Test
  void parametersPastTheLimitAreDropped() {
    assertThat(tiny.show("^[" + "1;".repeat(100_000) + "3mx").cell(0, 0).style().attributes())
        .containsExactly(Attribute.BOLD);
  }

  @Test
  void endlessStringIsDroppedAndTheNextSequenceEndsIt() {
    Screen screen = tiny.show("^]0;" + "x".repeat(1_000_000) + "^[2Gok");
    assertThat(screen.title()).isEmpty();
    assertThat(screen.line(0)).isEqualTo(" ok");
  }

  @Test
  void marksOnOneCellAreLimited() {
    assertThat(tiny.show("e" + "\u0301".repeat(10_000)).line(0))
        .isEqualTo("e" + "\u0301".repeat(30));
  }

  @Test
  void sizePastTheLimitIsRefusedAndChangesNothing() {
    assertThatThrownBy(() -> tiny.resize(24, 1001))
        .hasMessage(
            "E_CLI_INVALID_ARG: the screen of a terminal of 24 rows by 1001 columns cannot be read; use at most 1000 rows and 1000 columns");
    assertThat(tiny.show("").size()).isEqualTo(new TerminalSize(3, 5));
  }

  private static Style style(Color foreground, Color background, Attribute... attributes) {
    return new Style(foreground, background, Set.of(attributes));
  }
}
