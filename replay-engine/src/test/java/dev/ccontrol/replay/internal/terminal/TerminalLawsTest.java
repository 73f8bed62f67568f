package dev.ccontrol.replay.internal.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.screen.Cell;
import dev.ccontrol.replay.screen.Row;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TerminalLawsTest {
  private static final List<String> FRAGMENTS =
      List.of(
          "a",
          "hello world",
          "界",
          "\u0301",
          "🙂",
          "\r",
          "\n",
          "\b",
          "\t",
          "\016",
          "\017",
          "\030",
          "^",
          "^[",
          "^7",
          "^8",
          "^M",
          "^H",
          "^c",
          "^#8",
          "^(0",
          "^(B",
          "^]0;t",
          "^]11;?",
          "^P$qm",
          "\007",
          "^\\",
          "^[6n",
          "^[c",
          "^[!p",
          "^[44m",
          "^[m",
          "^[4h",
          "^[4l",
          "^[?6h",
          "^[?6l",
          "^[?7l",
          "^[?7h",
          "^[?47h",
          "^[?1047l",
          "^[?1049h",
          "^[?1049l",
          "^[?7$p",
          "^[2 @",
          "^[ A",
          "^['}",
          "^[2'~");

  @Property(tries = 500, seed = "1")
  void cuttingTheOutputChangesNothing(@ForAll long seed) {
    var random = new Random(seed);
    int rows = 1 + random.nextInt(6);
    int cols = 1 + random.nextInt(9);
    var whole = new TinyTerminal(rows, cols);
    var cut = new TinyTerminal(rows, cols);
    for (int round = 0; round < 5; round++) {
      Bytes output = output(random);
      whole.terminal.feed(output);
      for (Bytes piece : Cuts.of(output, 5, random)) {
        cut.terminal.feed(piece);
        assertWellFormed(cut.terminal.screen());
      }
      assertThat(cut.terminal.screen()).isEqualTo(whole.terminal.screen());
      rows = 1 + random.nextInt(6);
      cols = 1 + random.nextInt(9);
      assertThat(cut.resize(rows, cols)).isEqualTo(whole.resize(rows, cols));
    }
    assertThat(cut.replies()).isEqualTo(whole.replies());
    assertThat(cut.events).isEqualTo(whole.events);
  }

  @Property(tries = 200, seed = "2")
  void randomBytesLeaveAWellFormedScreen(@ForAll long seed) {
    byte[] noise = new byte[5000];
    new Random(seed).nextBytes(noise);
    var tiny = new TinyTerminal(4, 7);
    tiny.terminal.feed(Bytes.of(noise));
    assertWellFormed(tiny.terminal.screen());
  }

  @Property(tries = 300, seed = "3")
  void detectorFiresExactlyWhenTheTerminalAnswers(@ForAll long seed) {
    var random = new Random(seed);
    var tiny = new TinyTerminal(4, 7);
    var detector = new QueryDetector();
    for (Bytes piece : Cuts.of(output(random), 6, random)) {
      int before = tiny.replies().length();
      tiny.terminal.feed(piece);
      assertThat(detector.feed(piece)).isEqualTo(tiny.replies().length() > before);
    }
  }

  private static void assertWellFormed(Screen screen) {
    int cols = screen.size().cols();
    assertThat(screen.cursor().row()).isBetween(0, screen.size().rows() - 1);
    assertThat(screen.cursor().col()).isBetween(0, cols);
    for (Row row : screen.content()) {
      var widths = new StringBuilder();
      var text = new StringBuilder();
      for (Cell cell : row.cells()) {
        widths.append(cell.width());
        text.append(cell.text());
      }
      assertThat(widths.toString().replace("20", "11")).isEqualTo("1".repeat(cols));
      assertThat(text.toString().stripTrailing()).isEqualTo(row.text().stripTrailing());
    }
  }

  private static Bytes output(Random random) {
    String functions = "@ABCDEFGHIJKLMPSTXZbdegmnrsut";
    var parts = new ArrayList<Bytes>();
    for (int i = 0; i < 40; i++) {
      parts.add(
          switch (random.nextInt(10)) {
            case 0 -> Bytes.of(new byte[] {(byte) random.nextInt()});
            case 1, 2, 3 ->
                TinyTerminal.bytes(
                    "^["
                        + random.nextInt(5)
                        + ";"
                        + random.nextInt(9)
                        + functions.charAt(random.nextInt(functions.length())));
            default -> TinyTerminal.bytes(FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
          });
    }
    return Bytes.join(parts);
  }
}
