package dev.ccontrol.replay.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.Driver;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Any requests are answered with lines of JSON, and never with an internal error. The program is a
 * stand-in that repeats its input, so nothing is started.
 */
public final class DriverFuzzer {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Budgets BUDGETS =
      new Budgets(Duration.ofMillis(250), 100, 1 << 20, 1 << 20, Duration.ofMillis(1));
  private static final Policy POLICY =
      Policy.builder()
          .isolation(Policy.Isolation.NONE)
          .acknowledge(Policy.Risk.NO_SANDBOX, Policy.Risk.NETWORK)
          .allowExecutable(Path.of("/bin/cat"))
          .budgets(BUDGETS)
          .build();

  private static Parrot parrot;
  private static final Replay REPLAY =
      Replay.builder()
          .environment(Map.of())
          .transport((launch, listener) -> parrot = new Parrot(listener))
          .log(event -> {})
          .build();

  private DriverFuzzer() {}

  public static void fuzzerTestOneInput(byte[] requests) throws IOException {
    var responses = new ArrayList<Object>();
    try (var driver =
        new Hurried(REPLAY.drive(RunSpec.of(POLICY, "/bin/cat"), RunOptions.DEFAULT))) {
      new DriverServer(driver, BUDGETS, true, responses::add, warning -> {})
          .serve(new ByteArrayInputStream(requests));
      parrot.close();
    }
    assertThat(responses.isEmpty()).isEqualTo(new String(requests, UTF_8).isBlank());
    for (Object response : responses) {
      String line = Adapters.json().compact(response);
      assertThat(line).doesNotContain("\n");
      JsonNode parsed = JSON.readTree(line.getBytes(UTF_8));
      assertThat(parsed.path("status").asText()).isIn("ok", "error");
      assertThat(parsed.at("/error/code").asText()).as(line).isNotEqualTo("E_INTERNAL");
    }
  }

  /** Skips ordinary timeouts. Enormous ones are kept, and run into the budget. */
  private record Hurried(Driver driver) implements Driver {
    @Override
    public ActionResult perform(String requestId, Action action, Duration timeout) {
      return driver.perform(requestId, action, timeout.toDays() < 365 ? Duration.ZERO : timeout);
    }

    @Override
    public ActionResult performAndSettle(String requestId, Action action, Duration timeout) {
      return perform(requestId, action, timeout);
    }

    @Override
    public UUID runId() {
      return driver.runId();
    }

    @Override
    public ActionResult reject(String requestId, RunError reason) {
      return driver.reject(requestId, reason);
    }

    @Override
    public boolean usable() {
      return driver.usable();
    }

    @Override
    public Optional<ExitStatus> exit() {
      return driver.exit();
    }

    @Override
    public RunResult finish(RunError reason) {
      return driver.finish(reason);
    }
  }

  private static final class Parrot implements Transport {
    private final TransportListener listener;
    private boolean ended;

    Parrot(TransportListener listener) {
      this.listener = listener;
    }

    @Override
    public InputMode write(Bytes data) {
      listener.output(Channel.STDOUT, data);
      return InputMode.KEYS;
    }

    @Override
    public void reply(Bytes answer) {}

    @Override
    public void sendEof() {
      close();
    }

    @Override
    public void resize(TerminalSize size) {}

    @Override
    public void signal(Signal signal) {
      close();
    }

    @Override
    public synchronized void close() {
      if (!ended) {
        ended = true;
        listener.exited(ExitStatus.exited(0));
      }
    }
  }
}
