package dev.ccontrol.replay.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.shim.Shims;
import dev.ccontrol.replay.stub.CommandPattern;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.testkit.engine.EngineTestKit;

/**
 * Test classes that {@link ProgramsTest} runs. They ask {@code mktemp}, whose real answer is never
 * the same twice.
 */
final class ProgramSamples {
  /** What each sample was told, by a key of its own. */
  static final Map<String, String> ANSWERS = new ConcurrentHashMap<>();

  static final ExecutorService SHARED = Executors.newCachedThreadPool();

  static volatile List<String> cases = List.of();
  static volatile String asksIn = "";

  static volatile String template = "";

  private ProgramSamples() {}

  /** Runs one class that needs no agent and one that does, for a JVM that can have none. */
  public static void main(String[] args) {
    for (Class<?> sample : List.of(Uninstrumented.class, Overriding.class)) {
      var results =
          EngineTestKit.engine("junit-jupiter")
              .selectors(selectClass(sample))
              .enableImplicitConfigurationParameters(true)
              .execute();
      System.out.println(
          sample.getSimpleName() + ": " + results.testEvents().succeeded().count() + " passed");
      results.allEvents().failed().debug(System.out);
    }
  }

  static String ask(String key) throws IOException {
    return run(key, "mktemp", "-u", "name.XXXXXXXX");
  }

  static String run(String key, String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String answer = new String(process.getInputStream().readAllBytes(), UTF_8);
    ANSWERS.put(key, answer);
    assertThat(answer).startsWith("name.");
    return answer;
  }

  @UseTapes(programs = "mktemp")
  static class Lifecycle {
    Lifecycle(TestInfo test) throws IOException {
      ask("constructor " + test.getDisplayName());
    }

    @BeforeAll
    static void beforeAll() throws IOException {
      ask("beforeAll");
    }

    @AfterAll
    static void afterAll() throws IOException {
      ask("afterAll");
    }

    @Test
    void direct() throws IOException {
      ask("direct");
    }

    @Test
    void script() throws IOException {
      run("script", "sh", "-c", "mktemp -u name.XXXXXXXX </dev/null");
    }

    @Test
    void sharedPool() throws Exception {
      SHARED.submit(() -> ask("sharedPool")).get();
    }

    @Test
    @Disabled("Its constructor runs all the same.")
    void disabled() {}
  }

  @UseTapes(programs = "mktemp")
  static class Overriding {
    @Test
    @UseTapes
    void live() throws IOException {
      ask("live");
    }
  }

  @UseTapes(programs = "mktemp", shims = "mktemp")
  static class WithShims {
    @Test
    void both(Shims shims) throws IOException {
      Process process = shims.apply(new ProcessBuilder("mktemp", "-u", "name.XXXXXXXX")).start();
      process.getOutputStream().close();
      ANSWERS.put("both", new String(process.getInputStream().readAllBytes(), UTF_8));
    }
  }

  @UseTapes(programs = "mktemp")
  @Execution(ExecutionMode.CONCURRENT)
  static class Fifty {
    private static final CyclicBarrier TOGETHER = new CyclicBarrier(50);

    @RepeatedTest(50)
    void same(TestInfo test) throws Exception {
      TOGETHER.await(60, TimeUnit.SECONDS);
      ask(test.getDisplayName());
      ExecutorService own = Executors.newSingleThreadExecutor();
      own.submit(() -> ask(test.getDisplayName() + " on a pool")).get();
      own.shutdown();
    }
  }

  /** One test is taped and one is not, and each asks while the other runs. */
  @Execution(ExecutionMode.CONCURRENT)
  static class Mixed {
    private static final CyclicBarrier TOGETHER = new CyclicBarrier(2);

    private static void meanwhile(Executable code) throws Throwable {
      TOGETHER.await(60, TimeUnit.SECONDS);
      try {
        code.execute();
      } finally {
        TOGETHER.await(60, TimeUnit.SECONDS);
      }
    }

    @Test
    @UseTapes(programs = "mktemp")
    void taped() throws Throwable {
      meanwhile(
          () -> {
            ask("taped");
            var shared = new FutureTask<>(() -> ask("shared"));
            ForkJoinPool.commonPool().execute(shared);
            assertThatThrownBy(shared::get)
                .hasMessageContainingAll("is shared", "Mixed#plain", "Mixed#taped");
          });
    }

    @Test
    void plain() throws Throwable {
      meanwhile(
          () -> {
            ask("plain");
            var own = new FutureTask<>(() -> ask("plain's thread"));
            new Thread(own).start();
            own.get();
          });
    }
  }

  @UseTapes(programs = "mktemp")
  @Execution(ExecutionMode.CONCURRENT)
  static class Cases {
    static Stream<Arguments> cases() {
      return cases.stream().map(text -> Arguments.of(text, new Object()));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void byDefault(String text, Object opaque) throws IOException {
      ask("byDefault " + text);
    }

    @ParameterizedTest(name = "{0} is case {index}")
    @MethodSource("cases")
    void named(String text) throws IOException {
      ask("named " + text);
    }
  }

  @UseTapes(programs = "mktemp")
  @Execution(ExecutionMode.CONCURRENT)
  static class Lookalikes {
    static Stream<Arguments> cases() {
      return Stream.of(1, 2, 3, 4).map(number -> Arguments.of("same", number));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void twins(String same, int number) throws IOException {
      ask("twins " + number);
    }

    @ParameterizedTest(name = "run {index}")
    @MethodSource("cases")
    void unnamed(String same, int number) throws IOException {
      ask("unnamed " + number);
    }
  }

  @UseTapes(programs = "mktemp")
  static class Missing {
    private static void askIf(String place) throws IOException {
      if (asksIn.equals(place)) {
        ask(place);
      }
    }

    Missing() throws IOException {
      askIf("constructor");
    }

    @BeforeAll
    static void beforeAll() throws IOException {
      askIf("beforeAll");
    }

    @BeforeEach
    void beforeEach() throws IOException {
      askIf("beforeEach");
    }

    @Test
    void test() throws Exception {
      askIf("test");
      SHARED
          .submit(
              () -> {
                askIf("wrapped");
                return null;
              })
          .get();
      if (asksIn.equals("script")) {
        Process script =
            new ProcessBuilder("sh", "-c", "mktemp -u </dev/null; mktemp -u </dev/null").start();
        throw new IOException(
            script
                .errorReader()
                .lines()
                .collect(Collectors.joining("\n"))
                .split("(?=E_TAPE_MISS)", 2)[0]);
      }
    }

    @AfterEach
    void afterEach() throws IOException {
      askIf("afterEach");
    }

    @AfterAll
    static void afterAll() throws IOException {
      askIf("afterAll");
    }
  }

  @UseTapes
  static class Uninstrumented {
    @Test
    void live() throws IOException {
      ask("live");
    }
  }

  @UseTapes(programs = "mktemp")
  static class Changing {
    @Test
    void changes() throws IOException {
      run("changes", "mktemp", "-u", template);
    }

    @Test
    void stays() throws IOException {
      run("stays", "mktemp", "-u", "name.XXXXX");
    }
  }

  @UseTapes(programs = "deployer")
  static class Stubbed {
    @Test
    void failsOnce(Replay replay) throws Exception {
      var push = CommandPattern.command("deployer", "push");
      replay.stub(push).stdout("done");
      replay.stub(push).exit(3).times(1);
      assertThat(new ProcessBuilder("/opt/bin/deployer", "push").start().waitFor()).isEqualTo(3);
      assertThat(
              new ProcessBuilder("sh", "-c", "deployer push </dev/null")
                  .start()
                  .inputReader()
                  .readLine())
          .isEqualTo("done");
      replay.verify(2, push);
    }
  }

  @UseTapes(programs = "git")
  static class SharedRepository {
    @TempDir static Path repository;

    private static int git(String command) throws Exception {
      return new ProcessBuilder("git", command).directory(repository.toFile()).start().waitFor();
    }

    @BeforeAll
    static void create() throws Exception {
      git("init");
    }

    @Test
    void old() {}

    @Test
    void added() throws Exception {
      assertThat(git("status")).isZero();
    }
  }

  @UseTapes(programs = "echo")
  static class PassedOn {
    static final String SECRET = "c0rrect-h0rse-battery";

    @BeforeAll
    static void logIn() throws Exception {
      new ProcessBuilder("echo", "--password", SECRET).start().waitFor();
    }

    @Test
    void bare() throws Exception {
      assertThat(new ProcessBuilder("echo", SECRET).start().inputReader().readLine())
          .isEqualTo(SECRET);
    }
  }

  @UseTapes(programs = "no-such-program")
  static class Uninstalled {
    @Test
    void isToldSo() {
      assertThatThrownBy(() -> new ProcessBuilder("no-such-program").start())
          .isInstanceOf(IOException.class)
          .hasMessageNotContaining("--record");
    }
  }
}
