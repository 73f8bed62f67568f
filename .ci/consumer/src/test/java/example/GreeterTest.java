package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.junit.UseTapes;
import org.junit.jupiter.api.Test;

@UseTapes
class GreeterTest {
  @Test
  void greetsByName(Replay replay) {
    try (var greeter = replay.spawn("./greeter")) {
      greeter.expect("name? ");
      greeter.sendLine("Ada");
      assertEquals("hello Ada\n", greeter.expectEof().text());
    }
  }
}
