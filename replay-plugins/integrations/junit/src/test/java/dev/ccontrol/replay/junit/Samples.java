package dev.ccontrol.replay.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.shim.Shims;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstancePreDestroyCallback;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Test classes that {@link UseTapesTest} runs. Their program prints a file, which is there only
 * while recording.
 */
final class Samples {
  static volatile Path file;
  static volatile String expected;

  private Samples() {}

  static String cat(Replay replay) throws IOException {
    return new String(
        replay
            .start(new ProcessBuilder("sh", "-c", "cat $0/answer", file.getParent().toString()))
            .getInputStream()
            .readAllBytes(),
        UTF_8);
  }

  @UseTapes
  static class Plain {
    @Test
    void reads(Replay replay) throws IOException {
      assertThat(cat(replay)).isEqualTo(expected);
    }
  }

  /** Fails a test after its body has passed, at the point that {@link #failAt} names. */
  static final class LateFailure
      implements BeforeEachCallback, AfterEachCallback, TestInstancePreDestroyCallback {
    static volatile String failAt = "";

    @Override
    public void beforeEach(ExtensionContext context) {
      AutoCloseable resource = () -> assertThat(failAt).isNotEqualTo("close");
      context.getStore(ExtensionContext.Namespace.GLOBAL).put("resource", resource);
    }

    @Override
    public void afterEach(ExtensionContext context) {
      assertThat(failAt).isNotEqualTo("afterEach");
      assumeThat(failAt).isNotEqualTo("abort");
    }

    @Override
    public void preDestroyTestInstance(ExtensionContext context) {
      assertThat(failAt).isNotEqualTo("preDestroy");
    }
  }

  @ExtendWith(LateFailure.class)
  @UseTapes
  static class FailingLate {
    @Test
    void reads(Replay replay) throws IOException {
      assertThat(cat(replay)).isEqualTo(expected);
    }
  }

  @UseTapes(record = RecordMode.NEW)
  static class Recording extends Plain {}

  @UseTapes
  static class Swallowing {
    @Test
    void hidesTheMiss(Replay replay) {
      assertThatThrownBy(() -> cat(replay)).isInstanceOf(TapeMissException.class);
    }

    @Test
    @UseTapes(failOnCaughtMiss = false)
    void meansToMiss(Replay replay) {
      assertThatThrownBy(() -> cat(replay)).isInstanceOf(TapeMissException.class);
    }
  }

  @UseTapes
  static class Dynamic {
    @TestFactory
    List<DynamicTest> factory(Replay replay) {
      return List.of(
          DynamicTest.dynamicTest("reads", () -> assertThat(cat(replay)).isEqualTo(expected)));
    }
  }

  @UseTapes
  @Execution(ExecutionMode.CONCURRENT)
  static class Parallel {
    private static final CyclicBarrier TOGETHER = new CyclicBarrier(3);

    private Replay replay;

    @BeforeEach
    void keep(Replay replay) {
      this.replay = replay;
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "b"})
    void each(String word) throws Exception {
      converse(word);
    }

    @Nested
    class Inner {
      @Test
      void each() throws Exception {
        converse("c");
      }
    }

    private void converse(String word) throws Exception {
      try (Session session =
          replay.spawn(
              Launch.of(
                      "sh",
                      "-c",
                      "read word; echo $word; cat $0/answer",
                      file.getParent().toString())
                  .withPipes())) {
        TOGETHER.await(30, TimeUnit.SECONDS);
        session.sendLine(word);
        assertThat(session.expectEof().text()).isEqualTo(word + "\n" + expected);
      }
    }
  }

  @UseTapes(shims = "cat", customizers = Tagged.class)
  static class Shimmed {
    @Test
    void runsAScript(Shims shims) throws Exception {
      ProcessBuilder script = new ProcessBuilder("sh", "-c", "cat $0 || true", file.toString());
      script.environment().putAll(shims.environment());
      assertThat(new String(script.start().getInputStream().readAllBytes(), UTF_8))
          .isEqualTo(expected);
    }
  }

  static final class Tagged implements ReplayCustomizer {
    @Override
    public void customize(ReplayBuilder builder) {
      builder.tag("customized").ignoreArgs("0");
    }
  }

  @UseTapes
  static class Screens {
    @ParameterizedTest
    @ValueSource(strings = {"a", "b"})
    void shows(String letter, Replay replay) {
      replay.spawn("echo", letter, expected).assertSnapshot("start");
    }
  }
}
