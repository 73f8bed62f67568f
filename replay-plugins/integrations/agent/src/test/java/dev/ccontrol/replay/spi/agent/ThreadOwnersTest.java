package dev.ccontrol.replay.spi.agent;

import static dev.ccontrol.replay.spi.agent.InterceptedTool.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Interception;
import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each interception answers {@code echo} with its own name, so the answer shows who got a start.
 */
class ThreadOwnersTest {
  @TempDir Path temporary;
  private final ExecutorService pool = Executors.newSingleThreadExecutor();
  private final List<Replay> replays = new ArrayList<>();

  @AfterEach
  void closeAll() {
    pool.shutdownNow();
    replays.forEach(Replay::close);
  }

  private Replay answering(String name) {
    Replay replay =
        Replay.builder()
            .tapes(temporary.resolve(name))
            .record(RecordMode.NEW)
            .logLevel(LogLevel.SILENT)
            .outputDecorator((data, context) -> Bytes.utf8(name))
            .build();
    replays.add(replay);
    return replay;
  }

  private Interception intercept(String name) throws Exception {
    Replay replay = answering(name);
    output(replay.start(new ProcessBuilder("echo", "real").redirectErrorStream(true)));
    return replay.intercept("echo");
  }

  private static String ask() throws Exception {
    return output("echo", "real").strip();
  }

  private static <T> T onNewThread(Callable<T> code) throws Exception {
    var task = new FutureTask<>(code);
    new Thread(task).start();
    return task.get();
  }

  /** Opens an interception on a thread that has nothing to do with this one. */
  private Interception interceptElsewhere(String name, Callable<?> code) throws Exception {
    var task =
        new FutureTask<>(
            () -> {
              Interception interception = intercept(name);
              code.call();
              return interception;
            });
    new Thread(null, task, name, 0, false).start();
    return task.get();
  }

  @Test
  void threadsAndPoolsOfItsOwnWorkForAnInterceptionBesideAnother() throws Exception {
    try (var other = interceptElsewhere("other", () -> null);
        var mine = intercept("mine")) {
      assertThat(onNewThread(() -> onNewThread(ThreadOwnersTest::ask))).isEqualTo("mine");
      assertThat(pool.submit(() -> onNewThread(ThreadOwnersTest::ask)).get()).isEqualTo("mine");
    }
  }

  @Test
  void aSharedPoolWorksForTheOnlyOneThatIsOpen() throws Exception {
    for (String name : List.of("first", "second")) {
      try (var taped = intercept(name)) {
        assertThat(pool.submit(ThreadOwnersTest::ask).get()).isEqualTo(name);
        var task = new FutureTask<>(ThreadOwnersTest::ask);
        ForkJoinPool.commonPool().execute(task);
        assertThat(task.get()).isEqualTo(name);
      }
    }
    assertThat(pool.submit(ThreadOwnersTest::ask).get()).isEqualTo("real");
  }

  @Test
  void aPoolWhoseThreadWasMadeForOneNeverGivesItAnothersStart() throws Exception {
    ExecutorService scheduled = Executors.newScheduledThreadPool(1);
    for (ExecutorService shared : List.of(pool, scheduled)) {
      try (var other =
              interceptElsewhere("other", () -> shared.submit(ThreadOwnersTest::ask).get());
          var mine = intercept("mine")) {
        assertThatThrownBy(shared.submit(ThreadOwnersTest::ask)::get)
            .cause()
            .hasMessageContainingAll("echo was not started", "is shared", "on the thread other");
        assertThatThrownBy(shared.submit(() -> onNewThread(ThreadOwnersTest::ask))::get)
            .hasMessageContaining("is shared");
        assertThat(shared.submit(() -> output("sh", "-c", "env echo real; echo $?")).get())
            .contains("E_TAPE_MISS: echo was not started", "is shared")
            .endsWith("13\n");
      } finally {
        shared.shutdownNow();
      }
    }
  }

  @Test
  void aThreadThatOutlivesItsInterceptionDoesNotJoinTheNext() throws Exception {
    var late = new FutureTask<>(ThreadOwnersTest::ask);
    Thread thread;
    try (var first = intercept("first")) {
      thread = new Thread(late);
    }
    try (var second = intercept("second")) {
      thread.start();
      assertThatThrownBy(late::get).hasMessageContaining("which has ended");
    }
  }
}
