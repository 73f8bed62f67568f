package dev.ccontrol.replay.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.testing.OpenDescriptors;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Records many different sessions at once and replays them. {@code .ci/soak} is the long run. */
@EnabledOnOs(OS.LINUX)
class ReplaySoakTest {
  private static final int SESSIONS = Integer.getInteger("soak.sessions", 160);
  private static final int THREADS = 16;
  private static final int LINES = 1000;
  private static final String SCRIPT =
      "printf 'from? '; read -r n; seq $n $((n + %d)); printf 'more? '; read -r _; exit $((n %% 100))"
          .formatted(LINES);

  @Test
  @Timeout(value = 60, unit = TimeUnit.MINUTES)
  void concurrentSessionsLoseNoByteAndLeaveNothingBehind(@TempDir Path folder) throws Exception {
    recordAndReplay(folder.resolve("warm-up"), THREADS);
    int descriptors = OpenDescriptors.list().size();
    Set<Thread> threads = Thread.getAllStackTraces().keySet();

    recordAndReplay(folder.resolve("tapes"), SESSIONS);

    assertThat(OpenDescriptors.list()).hasSizeLessThanOrEqualTo(descriptors);
    assertThat(ProcessHandle.current().children()).isEmpty();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!threads.contains(thread)) {
        thread.join(10_000);
        assertThat(thread.isAlive()).as("%s lives on", thread).isFalse();
      }
    }
  }

  private static void recordAndReplay(Path tapes, int count) throws Exception {
    List<Integer> recorded;
    try (Replay replay = replay(tapes, RecordMode.NEW)) {
      recorded = sessions(replay, count);
      assertThat(replay.summary().written()).hasSize(count);
    }
    try (Replay replay = replay(tapes, RecordMode.DISABLED)) {
      assertThat(sessions(replay, count)).isEqualTo(recorded);
      assertThat(replay.summary().unused()).isEmpty();
    }
  }

  private static Replay replay(Path tapes, RecordMode mode) {
    return Replay.builder()
        .environment(Map.of())
        .tapes(tapes)
        .record(mode)
        .timeout(Duration.ofMinutes(2))
        .log(event -> {})
        .build();
  }

  private static List<Integer> sessions(Replay replay, int count) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      var digests = new Integer[count];
      for (Future<?> session :
          IntStream.range(0, count)
              .mapToObj(n -> pool.submit(() -> digests[n] = session(replay, n)))
              .toList()) {
        session.get();
      }
      return List.of(digests);
    } finally {
      pool.shutdownNow();
    }
  }

  /**
   * Returns a digest of the raw output. Four sessions share each launch, so that most go live in
   * mid-session and add a branch; one in five is closed while its program runs.
   */
  private static int session(Replay replay, int n) {
    Launch launch = Launch.of("sh", "-c", SCRIPT, "group-" + n / 4);
    try (var session = replay.spawn(n / 4 % 2 == 0 ? launch : launch.withPipes())) {
      session.expect("from? ");
      session.sendLine(String.valueOf(n));
      var answer = session.expect("more? ");
      assertThat(answer.text())
          .isEqualTo(
              IntStream.rangeClosed(n, n + LINES)
                  .mapToObj(line -> line + "\n")
                  .collect(Collectors.joining()));
      if (n % 5 != 0) {
        session.sendLine("no");
        assertThat(session.awaitExit()).isEqualTo(ExitStatus.exited(n % 100));
      }
      return answer.bytes().hashCode();
    }
  }
}
