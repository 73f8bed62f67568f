package dev.ccontrol.replay.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.internal.terminal.Terminal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Color;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.text.Bytes;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The JDK's own PNG and XML readers open each picture. In a test's output, "\e" stands for ESC. */
class ScreenPictureTest {
  private static final int LIT = Color.DEFAULT_FOREGROUND_RGB;
  private static final int DARK = Color.DEFAULT_BACKGROUND_RGB;

  private static Screen screen(int rows, int cols, String output) {
    var terminal = new Terminal(new TerminalSize(rows, cols), reply -> {}, event -> {});
    terminal.feed(Bytes.utf8(("\\e[?25l" + output).replace("\\e", "\033")));
    return terminal.screen();
  }

  private static BufferedImage png(int rows, int cols, String output) {
    try {
      return ImageIO.read(new ByteArrayInputStream(ScreenPicture.png(screen(rows, cols, output))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Positions count from the first cell's corner. */
  private static List<Integer> area(BufferedImage image, int x, int y, int width, int height) {
    return Arrays.stream(image.getRGB(12 + x, 12 + y, width, height, null, 0, width))
        .mapToObj(argb -> argb & 0xffffff)
        .toList();
  }

  private static List<Integer> twoCells(String output) {
    return area(png(1, 2, output), 0, 0, 24, 24);
  }

  private static List<Element> svgElements(Screen screen, String tag) throws Exception {
    NodeList found =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(ScreenPicture.svg(screen).getBytes(UTF_8)))
            .getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }

  @Test
  void everyCellKeepsItsTrueColourThroughCompression() {
    var random = new Random(1);
    var output = new StringBuilder();
    var colors = new ArrayList<Integer>();
    for (int cell = 0; cell < 5 * 500; cell++) {
      int rgb =
          cell > 0 && random.nextBoolean()
              ? colors.get(random.nextInt(cell))
              : random.nextInt(1 << 24);
      colors.add(rgb);
      output.append("\\e[48;2;%d;%d;%dm ".formatted(rgb >> 16, rgb >> 8 & 255, rgb & 255));
    }

    BufferedImage image = png(5, 500, output.toString());

    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(6024, 144);
    for (int cell = 0; cell < colors.size(); cell++) {
      assertThat(area(image, cell % 500 * 12, cell / 500 * 24, 12, 24).stream().distinct())
          .containsExactly(colors.get(cell));
    }
  }

  @Test
  void indexedColoursAreDrawnAndBoldBrightensTheBasicOnes() {
    assertThat(twoCells("\\e[38;5;208m██")).containsOnly(0xff8700);
    assertThat(twoCells("\\e[31m██")).containsOnly(new Color.Indexed(1).displayRgb(0));
    assertThat(twoCells("\\e[1;31m██")).containsOnly(new Color.Indexed(9).displayRgb(0));
    assertThat(twoCells("\\e[7m  ")).containsOnly(LIT);
  }

  @Test
  void eachAttributeLooksDifferentInBothFormats() {
    List<String> outputs =
        Stream.of(0, 1, 2, 3, 4, 7, 8, 9).map(sgr -> "\\e[" + sgr + "mAb").toList();

    assertThat(outputs.stream().map(ScreenPictureTest::twoCells)).doesNotHaveDuplicates();
    assertThat(outputs.stream().map(output -> ScreenPicture.svg(screen(1, 2, output))))
        .doesNotHaveDuplicates();
  }

  @Test
  void hiddenTextIsInNeitherFormat() {
    assertThat(twoCells("\\e[8;4mpw")).containsOnly(DARK);
    assertThat(ScreenPicture.svg(screen(1, 20, "\\e[8mhunter2\\e[m."))).doesNotContain("hunter2");
  }

  @Test
  void theCursorIsABlockOverItsWholeCharacter() {
    assertThat(area(png(1, 2, "\\e[?25h"), 0, 0, 12, 24)).containsOnly(LIT);
    assertThat(twoCells("字\\e[2G\\e[?25h")).isEqualTo(twoCells("\\e[7m字"));
    assertThat(twoCells("ab\\e[?25h")).as("before a wrap").isEqualTo(twoCells("a\\e[7mb"));
  }

  @Test
  void everyCharacterHasAGlyphOfItsOwn() {
    Stream<String> ascii = IntStream.range(' ', 0x7f).mapToObj(Character::toString);
    String missing = Character.toString(0x10fffd);
    Stream<String> others =
        Stream.of("é", "Ж", "ש", "ก", "ｶ", "日", "本", "한", "😀", "🚀", "x́", "ẍ", missing);

    assertThat(Stream.concat(ascii, others).map(ScreenPictureTest::twoCells))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"日", "😀"})
  void aWideCharacterFillsTwoCells(String wide) {
    BufferedImage image = png(1, 3, wide);

    assertThat(area(image, 0, 0, 12, 24)).contains(LIT);
    assertThat(area(image, 12, 0, 12, 24)).contains(LIT);
    assertThat(area(image, 24, 0, 12, 24)).containsOnly(DARK);
  }

  @Test
  void marksCombineAndSelectorsDrawNothing() {
    assertThat(twoCells("e" + Character.toString(0x301))).isEqualTo(twoCells("é"));
    assertThat(twoCells("❤" + Character.toString(0xfe0f))).isEqualTo(twoCells("❤"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"┌─┐││└┘", "╔═╗║║╚╝", "┏━┓┃┃┗┛", "╒═╕││╘╛", "╓─╖║║╙╜"})
  void theLinesOfABoxMeetAtEveryEdgeOfACell(String parts) {
    String side = parts.substring(1, 2);
    BufferedImage image =
        png(
            3,
            3,
            "\\e[1;3m"
                + parts.substring(0, 4)
                + " "
                + parts.substring(4, 6)
                + side
                + parts.substring(6));

    for (int x : new int[] {12, 24}) {
      assertThat(area(image, x - 1, 0, 1, 72)).contains(LIT).isEqualTo(area(image, x, 0, 1, 72));
    }
    for (int y : new int[] {24, 48}) {
      assertThat(area(image, 0, y - 1, 36, 1)).contains(LIT).isEqualTo(area(image, 0, y, 36, 1));
    }
  }

  @Test
  void blocksLeaveNoSeamAndBrailleDotsAreEvenlySpaced() {
    assertThat(area(png(2, 2, "▗▖▝▘"), 6, 12, 12, 24)).containsOnly(LIT);
    BufferedImage dots = png(2, 2, "⣿⣿⣿⣿");
    assertThat(area(dots, 0, 0, 18, 42)).contains(LIT, DARK).isEqualTo(area(dots, 6, 6, 18, 42));
  }

  @Test
  void screenTextStaysTextInAnSvg() throws Exception {
    String text = "</text><script>a</script> &amp; ]]> \"'  日本 ─┐";
    Screen screen = screen(2, 60, "\\e]0;<title>\007" + text + "\r\n" + (char) 0xffff);

    assertThat(svgElements(screen, "*"))
        .extracting(Element::getTagName)
        .containsOnly("svg", "rect", "path", "text", "tspan");
    assertThat(svgElements(screen, "text"))
        .extracting(Element::getTextContent)
        .containsExactly(text, "�");
  }

  @Test
  void anSvgPlacesEachCharacterAndDrawsBoxesItself() throws Exception {
    Screen screen = screen(1, 8, "iW日m─");

    assertThat(svgElements(screen, "tspan"))
        .extracting(span -> span.getAttribute("x"))
        .containsExactly("12 24", "48", "60", "72");
    assertThat(svgElements(screen, "path"))
        .extracting(path -> path.getAttribute("d"))
        .containsExactly("M72 12m0 11h12v2h-12z");
  }

  /** Only a change to the drawing may change this digest, never the machine or the JDK. */
  @Test
  void aPngHasTheSameBytesEverywhere() throws Exception {
    byte[] png = ScreenPicture.png(screen(2, 20, "\\e[1;32m$ \\e[0;3mls 日本 😀 ╭─⣿\\e[?25h"));

    assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(png)))
        .isEqualTo("8427cc4822ef57d2a8d976b3e462baa1d9607a4e4208163bd2750d4c4de91f68");
  }
}
