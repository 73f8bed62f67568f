package dev.ccontrol.replay.pty.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.pty.internal.Run;
import dev.ccontrol.replay.testing.OpenDescriptors;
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

/** Many sessions at once. {@code -Dsoak.sessions=10000} makes it the long version. */
@EnabledOnOs(OS.LINUX)
class SoakTest {
  private static final int SESSIONS = Integer.getInteger("soak.sessions", 400);
  private static final String NUMBERS =
      IntStream.rangeClosed(1, 2000).mapToObj(n -> n + "\n").collect(Collectors.joining());

  @Test
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void concurrentSessionsLoseNoByteAndLeaveNothingBehind() throws Exception {
    runSessions(16);
    int descriptors = OpenDescriptors.list().size();
    runSessions(SESSIONS);
    assertThat(OpenDescriptors.list()).hasSizeLessThanOrEqualTo(descriptors);
    assertThat(ProcessHandle.current().children()).isEmpty();
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("ccontrol-"));
  }

  private static void runSessions(int count) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      for (Future<Object> session :
          threads.invokeAll(
              IntStream.range(0, count)
                  .mapToObj(n -> Executors.callable(() -> session(n)))
                  .toList())) {
        session.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  private static void session(int n) {
    boolean terminal = n % 2 == 0;
    if (n % 5 == 0) {
      var run = Run.of(Run.on(terminal, Launch.of("cat")));
      run.close();
      assertThat(run.awaitExit().signal()).isNotNull();
      return;
    }
    int rows = 1 + n % 200;
    String script = (terminal ? "stty size; " : "") + "seq 2000; exit " + rows;
    try (var run = Run.of(Run.on(terminal, Run.sh(script).withTerminal(rows, 90)))) {
      assertThat(run.awaitExit()).isEqualTo(ExitStatus.exited(rows));
      assertThat(run.text()).isEqualTo((terminal ? rows + " 90\n" : "") + NUMBERS);
    }
  }
}
