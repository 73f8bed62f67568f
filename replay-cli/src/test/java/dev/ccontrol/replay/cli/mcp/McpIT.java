package dev.ccontrol.replay.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.jar.JarFile;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpIT {
  private Ccontrol cli;

  @BeforeEach
  void workIn(@TempDir Path folder) {
    cli = Ccontrol.in(folder);
  }

  @Test
  void anAgentEditsAFileInVimAndThenAgainFromTheTapeWithoutVim() throws IOException {
    Prerequisites.program("vim");
    Path notes = cli.folder().resolve("notes.txt");
    try (var client =
        new TypeScriptClient(cli, "mcp", "--allow", "vim", "--tapes", "tapes", "--record", "new")) {
      editNotes(client);
    }
    assertThat(notes).hasContent("héllo big 世界");
    Files.delete(notes);

    try (var client =
        new TypeScriptClient(
            cli.withoutPrograms(),
            "mcp",
            "--allow",
            "vim",
            "--tapes",
            "tapes",
            "--record",
            "disabled")) {
      editNotes(client);
      assertThat(client.failure("open", "{program: 'vim', args: ['other.txt']}"))
          .startsWith("E_TAPE_MISS: ");
      assertThat(client.call("sessions", "{}")).isEqualTo("no session is open");
    }
    assertThat(notes).hasContent("héllo big 世界");
  }

  private static void editNotes(TypeScriptClient client) throws IOException {
    client.call(
        "open",
        "{name: 'edit', program: 'vim', rows: 6, cols: 40, args: ['--clean', '-n', '-c', 'set mouse=a noesckeys', 'notes.txt']}");
    client.call("wait", "{session: 'edit', contains: '~'}");
    client.call("type", "{session: 'edit', text: 'ihéllo 世界'}");
    client.call("keys", "{session: 'edit', keys: ['Escape']}");
    client.call("click", "{session: 'edit', text: '世'}");
    client.call("keys", "{session: 'edit', keys: ['i', 'big', 'Space', 'Escape']}");
    assertThat(client.call("wait", "{session: 'edit', matches: 'big 世'}"))
        .startsWith("session edit: running, 6x40, cursor at 0,")
        .contains("\nhéllo big 世界");

    JsonNode image = client.result("screenshot", "{session: 'edit'}").at("/content/1");
    assertThat(image.get("mimeType").asText()).isEqualTo("image/png");
    byte[] png = Base64.getDecoder().decode(image.get("data").asText());
    assertThat(ImageIO.read(new ByteArrayInputStream(png)).getWidth()).isEqualTo(42 * 12);

    client.call("type", "{session: 'edit', text: ':wq', enter: true}");
    assertThat(client.call("wait", "{session: 'edit', exit: true}"))
        .contains("ended with exit code 0");
    client.call("close", "{session: 'edit'}");
  }

  @Test
  void eachToolReachesTheProgramAndFailuresLeaveItRunning() throws IOException {
    // It asks for the mouse, focus and bracketed paste, and the terminal's echo shows what it is
    // sent.
    cli.write(
        "show", "printf '\\033[?1002;1006;1004;2004h\\033[1mready\\033[m\\n'; exec cat >/dev/null");
    Path outside = cli.write("../outside.txt", "private");
    Path evidence = cli.folder().resolve("evidence");
    List<ProcessHandle> processes;
    try (var client =
        new TypeScriptClient(cli, "mcp", "--allow", "sh", "--artifacts", evidence.toString())) {
      assertThat(client.tools().valueStream().map(tool -> tool.get("name").asText()))
          .containsExactlyInAnyOrder(
              "open keys type paste click drag scroll focus resize screen screenshot wait close sessions"
                  .split(" "));
      client.call("open", "{name: 'a', program: 'sh', args: ['show']}");
      client.call("wait", "{session: 'a', contains: 'ready'}");
      assertThat(client.call("resize", "{session: 'a', rows: 9, cols: 200}")).contains("9x200");
      client.call("click", "{session: 'a', row: 2, col: 3, button: 'right'}");
      client.call("drag", "{session: 'a', from: {text: 'ready'}, to: {row: 0, col: 1}}");
      client.call(
          "scroll", "{session: 'a', direction: 'down', row: 0, col: 0, modifiers: ['ctrl']}");
      client.call("focus", "{session: 'a', focused: false}");
      client.call("paste", "{session: 'a', text: 'hi'}");
      client.call("wait", "{session: 'a', contains: '201~'}");
      assertThat(client.call("screen", "{session: 'a', styles: true}"))
          .contains("[<2;4;3M", "[<32;2;1M", "[<81;1;1M", "^[[O", "[200~hi^[[201~", "bold");

      assertThat(client.failure("wait", "{session: 'a', absent: 'ready', timeout_ms: 1}"))
          .startsWith("E_TIMEOUT: ")
          .contains("201~");
      assertThat(client.failure("wait", "{session: 'a'}"))
          .startsWith("E_PROTOCOL: ")
          .contains("201~");
      assertThat(client.failure("keys", "{session: 'a', keys: 'Enter'}"))
          .startsWith("E_PROTOCOL: ")
          .contains("201~");
      assertThat(client.failure("screen", "{session: 'b'}")).contains("these are open: a");
      assertThat(client.failure("open", "{name: 'a', program: 'sh'}")).contains("open already");

      assertThat(client.failure("open", "{program: 'cat'}"))
          .startsWith("E_POLICY_DENIED: ")
          .contains("--allow");
      assertThat(client.failure("open", "{program: './sh'}")).startsWith("E_POLICY_DENIED: ");
      assertThat(client.failure("open", "{program: 'sh', cwd: '..'}")).startsWith("E_PROTOCOL: ");
      assertThat(client.failure("open", "{program: 'sh', name: '../x'}"))
          .startsWith("E_PROTOCOL: ");
      client.call(
          "open",
          "{name: 'b', program: 'sh', args: ['-c', 'mkdir evidence/c; cat " + outside + "']}");
      assertThat(client.call("wait", "{session: 'b', exit: true}"))
          .contains("No such file")
          .doesNotContain("private");

      assertThat(client.call("sessions", "{}"))
          .isEqualTo("a: sh, running\nb: sh, ended with exit code 1");
      processes = client.server().descendants().toList();
    }
    assertThat(processes).isNotEmpty().allSatisfy(process -> process.onExit().join());
    assertThat(evidence.toFile().list()).containsExactlyInAnyOrder("a", "b");
    assertThat(evidence.resolve("a/transcript.log")).content().contains("ready");
  }

  @Test
  void callsSentAtOnceKeepTheirOrderAndASignalEndsTheProgramAndSavesItsTape() throws Exception {
    Process server =
        cli.process("mcp", "--allow", "cat", "--tapes", "tapes", "--record", "new").start();
    try {
      for (String message :
          List.of(
              "{id: 0, method: 'initialize', params: {protocolVersion: '2025-06-18', capabilities: {}, clientInfo: {name: 't', version: '1'}}}",
              "{method: 'notifications/initialized'}",
              "{nonsense: true}",
              "{id: 1, method: 'tools/call', params: {name: 'open', arguments: {name: 'a', program: 'cat'}}}",
              "{id: 2, method: 'tools/call', params: {name: 'wait', arguments: {session: 'a', contains: 'never', timeout_ms: 600000}}}",
              "{id: 3, method: 'tools/call', params: {name: 'type', arguments: {session: 'a', text: 'one'}}}",
              "{id: 4, method: 'tools/call', params: {name: 'type', arguments: {session: 'a', text: 'two'}}}")) {
        JsonNode line =
            TypeScriptClient.JSON.readTree(message).withObject("").put("jsonrpc", "2.0");
        server.getOutputStream().write((line + "\n").getBytes(UTF_8));
      }
      server.getOutputStream().flush();
      var answers = new ArrayList<JsonNode>();
      while (answers.size() < 5) {
        answers.add(TypeScriptClient.JSON.readTree(server.inputReader(UTF_8).readLine()));
      }
      assertThat(answers)
          .extracting(answer -> answer.get("id").asText())
          .containsExactlyInAnyOrder("0", "null", "1", "3", "4");
      assertThat(answers).anySatisfy(answer -> assertThat(answer.toString()).contains("onetwo"));
      List<ProcessHandle> processes = server.descendants().toList();

      server.toHandle().destroy();

      assertThat(server.waitFor()).isEqualTo(143);
      assertThat(processes).isNotEmpty().allSatisfy(process -> process.onExit().join());
      assertThat(cli.tapes())
          .singleElement()
          .satisfies(tape -> assertThat(tape).content().contains("two"));
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void aServerThatCouldStartNothingSaysSoOnStderr() {
    var result = cli.run("mcp", "--json").expectError(ErrorCode.E_CLI_INVALID_ARG);

    assertThat(result.err()).contains("--allow PROGRAM");
    assertThat(result.out()).isEmpty();
  }

  /** The agent holds a copy of this jar. */
  @Test
  void theSdkIsNotInTheMainJar() throws IOException {
    try (var jar = new JarFile(Ccontrol.DISTRIBUTION.resolve("lib/ccontrol.jar").toFile())) {
      assertThat(jar.stream().map(Object::toString))
          .noneMatch(
              name -> name.startsWith("io/modelcontextprotocol/") || name.startsWith("reactor/"));
    }
  }
}
