package dev.ccontrol.replay.bench;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.mode.Latency;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How far output replayed at its recorded pace strays from the tape's times: the worst of 100
 * chunks that were recorded 20 ms apart, counted from the input.
 */
final class PacingDrift {
  private static final int CHUNKS = 100;
  private static final int GAP_MILLIS = 20;

  private PacingDrift() {}

  static void measure(Workspace work, ResultTable table) throws IOException {
    String chunks =
        IntStream.rangeClosed(1, CHUNKS)
            .mapToObj(i -> "{ delay_ms: " + GAP_MILLIS + ", dataText: 'tick " + i + ";' }")
            .collect(Collectors.joining(",\n"));
    Path tapes = Files.createDirectories(work.resolve("paced"));
    Files.writeString(
        tapes.resolve("clock.json5"),
        "{ formatVersion: 1, meta: { program: 'clock' }, exchanges: [{ output: { chunks: [] } },"
            + " { input: { kind: 'line', dataText: 'go' }, output: { chunks: ["
            + chunks
            + "] } }] }");
    double worst = 0;
    try (Replay replay =
            Workspace.replay()
                .tapes(tapes)
                .record(RecordMode.DISABLED)
                .latency(Latency.RECORDED)
                .build();
        Session clock = replay.spawn("clock")) {
      long start = System.nanoTime();
      clock.sendLine("go");
      for (int i = 1; i <= CHUNKS; i++) {
        Check.equal("", clock.expect("tick " + i + ";").text());
        worst = Math.max(worst, Math.abs((System.nanoTime() - start) / 1e6 - i * GAP_MILLIS));
      }
    }
    table.atMost("Worst drift at the recorded pace", worst, 50, " ms");
  }
}
