package dev.ccontrol.replay.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Headless Chromium with one tab, driven through the DevTools protocol on a pipe. */
final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * Chromium reads commands from descriptor 3 and answers on 4. As root it starts only without its
   * sandbox.
   */
  private static final String START =
      """
      [ "$(id -u)" = 0 ] && set -- --no-sandbox
      exec "$0" "$@" --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \\
        --disable-component-update --disable-sync --user-data-dir="$HOME/profile" --window-size=1400,800 \\
        --remote-debugging-pipe about:blank 3<&0 4>&1 </dev/null >"$HOME/log" 2>&1
      """;

  private final Process process;
  private final List<JsonNode> events = new ArrayList<>();
  private String session;
  private int lastId;

  Browser(Path home) throws IOException {
    var builder =
        new ProcessBuilder("/bin/sh", "-c", START, Prerequisites.program("chromium").toString());
    builder.environment().keySet().removeIf(name -> name.startsWith("XDG_"));
    builder.environment().put("HOME", home.toString());
    builder.environment().put("TMPDIR", home.toString());
    process = builder.start();
    String tab =
        call("Target.createTarget", Map.of("url", "about:blank")).path("targetId").asText();
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .path("sessionId")
            .asText();
    for (String domain : List.of("Page", "Network", "Runtime", "Log")) {
      call(domain + ".enable", Map.of());
    }
  }

  void open(Path page) throws IOException {
    events.clear();
    call("Page.navigate", Map.of("url", page.toUri().toString()));
    while (events("Page.loadEventFired").isEmpty()) {
      events.add(receive());
    }
  }

  /** Returns the value of an expression, or of its promise, as text. */
  String eval(String expression) throws IOException {
    JsonNode answer =
        call("Runtime.evaluate", Map.of("expression", expression, "awaitPromise", true));
    assertThat(answer.get("exceptionDetails")).isNull();
    return answer.at("/result/value").asText();
  }

  /** Returns the texts of the elements that a selector finds, joined by a bar. */
  String texts(String selector) throws IOException {
    return eval(
        "[...document.querySelectorAll(`"
            + selector
            + "`)].map(each => each.textContent).join('|')");
  }

  void await(String condition) throws IOException {
    eval(
        "new Promise(done => { const look = () => ("
            + condition
            + ") ? done() : setTimeout(look, 20); look(); })");
  }

  void press(String key) throws IOException {
    for (String type : List.of("keyDown", "keyUp")) {
      call("Input.dispatchKeyEvent", Map.of("type", type, "key", key));
    }
  }

  /** Returns the parameters of the events of one kind since the page was opened. */
  List<JsonNode> events(String method) {
    return events.stream()
        .filter(event -> event.path("method").asText().equals(method))
        .map(event -> event.path("params"))
        .toList();
  }

  private JsonNode call(String method, Map<String, Object> params) throws IOException {
    var command =
        new HashMap<String, Object>(Map.of("id", ++lastId, "method", method, "params", params));
    if (session != null) {
      command.put("sessionId", session);
    }
    process.getOutputStream().write((JSON.writeValueAsString(command) + "\0").getBytes(UTF_8));
    process.getOutputStream().flush();
    JsonNode message = receive();
    while (message.path("id").asInt() != lastId) {
      events.add(message);
      message = receive();
    }
    assertThat(message.get("error")).as(method).isNull();
    return message.path("result");
  }

  private JsonNode receive() throws IOException {
    var message = new ByteArrayOutputStream();
    var in = process.getInputStream();
    for (int next = in.read(); next != 0; next = in.read()) {
      assertThat(next).as("Chromium is still running").isPositive();
      message.write(next);
    }
    return JSON.readTree(message.toByteArray());
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }
}
