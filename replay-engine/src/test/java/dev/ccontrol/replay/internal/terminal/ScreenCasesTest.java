package dev.ccontrol.replay.internal.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The screens that the test suites of alacritty, xterm.js and vt100-rust expect. */
class ScreenCasesTest {
  @TestFactory
  List<DynamicTest> showsWhatOtherEmulatorsShowHoweverTheOutputIsCut() throws IOException {
    var json = new ObjectMapper();
    var tests = new ArrayList<DynamicTest>();
    for (String line : Files.readAllLines(Prerequisites.sharedData("screens/cases.jsonl"))) {
      JsonNode expected = json.readTree(line);
      tests.add(dynamicTest(expected.get("name").asText(), () -> check(expected)));
    }
    assertThat(tests).hasSize(350);
    return tests;
  }

  private static void check(JsonNode expected) {
    String name = expected.get("name").asText();
    var size = new TerminalSize(expected.get("rows").asInt(), expected.get("cols").asInt());
    var output = Bytes.of(Base64.getDecoder().decode(expected.get("inputB64").asText()));
    Screen screen = screenAfter(size, List.of(output));

    assertThat(screen.lines().stream().map(line -> line.replaceAll(" +$", "")))
        .as(name)
        .containsExactlyElementsOf(
            expected.get("lines").valueStream().map(JsonNode::asText).toList());
    JsonNode cursor = expected.get("cursor");
    if (cursor != null) {
      assertThat(List.of(screen.cursor().row(), screen.cursor().col()))
          .as(name)
          .containsExactly(cursor.get("row").asInt(), cursor.get("col").asInt());
    }
    var random = new Random(name.hashCode());
    for (int longest : new int[] {1, 7, 200}) {
      assertThat(screenAfter(size, Cuts.of(output, longest, random))).as(name).isEqualTo(screen);
    }
  }

  private static Screen screenAfter(TerminalSize size, List<Bytes> pieces) {
    var terminal = new Terminal(size, reply -> {}, event -> {});
    pieces.forEach(terminal::feed);
    return terminal.screen();
  }
}
