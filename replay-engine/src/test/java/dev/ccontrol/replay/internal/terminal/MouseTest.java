package dev.ccontrol.replay.internal.terminal;

import static dev.ccontrol.replay.scenario.Target.cell;
import static dev.ccontrol.replay.scenario.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.MouseAction.Button;
import dev.ccontrol.replay.scenario.MouseAction.Direction;
import dev.ccontrol.replay.scenario.MouseAction.Modifier;
import dev.ccontrol.replay.screen.Screen;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected bytes follow "Mouse Tracking" in XTerm Control Sequences; {@code ^} is ESC. */
class MouseTest {
  private static final String SGR = "^[?1000;1006h";

  private static String sent(String output, MouseAction action) {
    return sent(new TinyTerminal(10, 300), output, action);
  }

  private static String sent(TinyTerminal tiny, String output, MouseAction action) {
    Screen screen = tiny.show(output);
    return new Mouse(screen, tiny.terminal.keyModes(), text -> text.replace("hunter2", "***"))
        .encode(action)
        .latin1()
        .replace('\033', '^');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ^[?9h                       | ^[M %#
          ^[?1000h                    | ^[M %#^[M#%#
          ^[?1002h                    | ^[M %#^[M#%#
          ^[?1003;1005h               | ^[M %#^[M#%#
          ^[?1000;1006h               | ^[<0;5;3M^[<0;5;3m
          ^[?9;1006h                  | ^[<0;5;3M
          ^[?1000;1015h               | ^[32;5;3M^[35;5;3M
          ^[?1000;1016h               | ^[<0;36;40M^[<0;36;40m
          ^[?1000;1006;1015h          | ^[32;5;3M^[35;5;3M
          ^[?1000;1015;1006h^[?1015l  | ^[<0;5;3M^[<0;5;3m
          ^[?1000;1006h^[?1006l       | ^[M %#^[M#%#
          """)
  void aClickIsSentInTheProtocolThatWasAskedForLast(String modes, String reports) {
    assertThat(sent(modes, Action.click(cell(2, 4)))).isEqualTo(reports);
  }

  @Test
  void buttonsModifiersAndCountsAreEncoded() {
    var click =
        new MouseAction.Click(cell(0, 0), Button.RIGHT, 2, Set.of(Modifier.CTRL, Modifier.SHIFT));
    assertThat(sent(SGR, click)).isEqualTo("^[<22;1;1M^[<22;1;1m".repeat(2));
    var middle = new MouseAction.Click(cell(0, 0), Button.MIDDLE, 1, Set.of(Modifier.ALT));
    assertThat(sent("^[?1000h", middle)).isEqualTo("^[M)!!^[M+!!");
  }

  @Test
  void farColumnsNeedAnExtendedEncoding() {
    assertThat(sent("^[?9h", Action.click(cell(0, 222)))).isEqualTo("^[M \u00ff!");
    assertThat(sent("^[?9;1005h", Action.click(cell(0, 223)))).isEqualTo("^[M \u00c4\u0080!");
    assertThatThrownBy(() -> sent("^[?9h", Action.click(cell(0, 223))))
        .hasMessageContaining("cannot name a row or column past 222");
  }

  @Test
  void aDragReportsItsWayOnlyToAProgramThatWantsIt() {
    MouseAction drag = Action.drag(cell(0, 0), cell(2, 2));
    assertThat(sent(SGR, drag)).isEqualTo("^[<0;1;1M^[<0;3;3m");
    assertThat(sent("^[?1002;1006h", drag)).isEqualTo("^[<0;1;1M^[<32;2;2M^[<32;3;3M^[<0;3;3m");
    assertThatThrownBy(() -> sent("^[?9h", drag)).hasMessageContaining("mode 9");
  }

  @Test
  void aHoverNeedsAllMotion() {
    assertThat(sent("^[?1003;1006h", Action.hover(cell(1, 1)))).isEqualTo("^[<35;2;2M");
    assertThatThrownBy(() -> sent("^[?1002h", Action.hover(cell(1, 1))))
        .hasMessageContaining("mode 1003");
  }

  @Test
  void theWheelIsReleasedOnlySidewaysAndBecomesArrowsUnderAlternateScroll() {
    assertThat(sent(SGR, Action.scroll(Direction.DOWN, 2))).isEqualTo("^[<65;151;6M".repeat(2));
    assertThat(sent(SGR + "^[?1007;1049h", Action.scroll(Direction.RIGHT, 1)))
        .isEqualTo("^[<67;151;6M^[<67;151;6m");
    assertThat(sent("^[?1000;1015h", Action.scroll(Direction.LEFT, 2)))
        .isEqualTo("^[98;151;6M^[35;151;6M".repeat(2));
    assertThat(sent("^[?1007;1049h", Action.scroll(Direction.UP, 2))).isEqualTo("^[A^[A");
    assertThat(sent("^[?1;1007;1049h", Action.scroll(Direction.DOWN, 1))).isEqualTo("^OB");
  }

  @ParameterizedTest
  @CsvSource({"''", "^[?1006h", "^[?1002h^[?1000l", "^[?1000h^c", "^[?1007h", "^[?1049h"})
  void aProgramThatHasNotAskedGetsNothing(String modes) {
    assertThatThrownBy(() -> sent(modes, Action.scroll(Direction.UP, 1)))
        .hasMessageContaining("the program has not asked for mouse reports");
  }

  @Test
  void aTextIsFoundByItsCells() {
    assertThat(sent(SGR + "世界 e\u0301 😀 ok", Action.click(text("ok")))).startsWith("^[<0;11;1M");
    assertThat(sent(SGR + "世界", Action.click(text("界")))).startsWith("^[<0;3;1M");
    assertThat(sent(new TinyTerminal(3, 5), SGR + "xxab世c", Action.click(text("ab世c"))))
        .startsWith("^[<0;3;1M");
    assertThat(sent(SGR + "ok\r\n ok", Action.click(text("ok", 1)))).startsWith("^[<0;2;2M");
  }

  @Test
  void aTargetThatNamesNoSingleCellIsRefused() {
    assertThatThrownBy(() -> sent(SGR + "ok\r\n ok", Action.click(text("ok"))))
        .hasMessageEndingWith(
            "\"ok\" is on the screen 2 times (row 0, column 0; row 1, column 1);"
                + " give an index from 0 to 1, a longer text or a cell");
    assertThatThrownBy(() -> sent(SGR + "ok", Action.click(text("ok", 1))))
        .hasMessageContaining("there is none with index 1");
    assertThatThrownBy(() -> sent(SGR, Action.click(text("hunter2"))))
        .hasMessageEndingWith("the mouse cannot point at \"***\", which is not on the screen");
    assertThatThrownBy(() -> sent(SGR, Action.click(cell(10, 0))))
        .hasMessageContaining("outside the screen, whose last cell is at row 9, column 299");
  }

  @Test
  void theModesInForceAreReported() {
    var tiny = new TinyTerminal(2, 2);
    tiny.show("^[?1000;1002;1016h^[?1000$p^[?1002$p^[?1016$p");
    assertThat(tiny.replies()).isEqualTo("^[?1000;2$y^[?1002;1$y^[?1016;1$y");
    assertThat(tiny.events).isEmpty();
  }

  @Test
  void focusIsReportedOnlyWhenAskedFor() {
    var tiny = new TinyTerminal(2, 2);
    assertThatThrownBy(() -> Keys.focus(true, tiny.terminal.keyModes()))
        .hasMessageContaining("mode 1004");
    tiny.show("^[?1004h");
    assertThat(TinyTerminal.text(Keys.focus(true, tiny.terminal.keyModes()))).isEqualTo("^[I");
    assertThat(TinyTerminal.text(Keys.focus(false, tiny.terminal.keyModes()))).isEqualTo("^[O");
  }
}
