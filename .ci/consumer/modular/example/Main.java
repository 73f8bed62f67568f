package example;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Until;
import java.nio.file.Path;

/** Uses every adapter, and the resources in their jars, from the module path. */
public final class Main {
  public static void main(String[] args) {
    var builder = Replay.builder().tapes(Path.of("modular-tapes")).strict(true).summary(false);
    try (var replay = builder.record(RecordMode.valueOf(args[0])).build();
        var greeter = replay.spawn("./greeter")) {
      greeter.expect("name? ");
      greeter.sendLine("Ada");
      System.out.println(greeter.waitFor(Until.text("hello Ada")).line(1));
      greeter.awaitExit();
      replay.loadScenario(Path.of("modular/scenario.yaml"));
    }
  }
}
