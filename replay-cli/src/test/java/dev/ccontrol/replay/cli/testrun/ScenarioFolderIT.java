package dev.ccontrol.replay.cli.testrun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.session.Until;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ScenarioFolderIT {
  private static final String UNCONFINED =
      "policy: {sandbox: none, sandbox_unsafe_ack: true, network_unsafe_ack: true, exec: {allowed_executables: [/bin/sh], allow_shell: true}}";

  @TempDir Path temporary;
  private Ccontrol cli;

  @BeforeEach
  void start() {
    cli = Ccontrol.in(temporary);
  }

  /** Writes a scenario that runs a script in a folder of its own, and asserts its last screen. */
  private void scenario(String file, String script) {
    cli.write(
        file,
        """
        run: {command: /bin/sh, args: [-c, '%s'], files: {data: {path: data}}, %s}
        steps:
          - action: {type: observe}
            timeout_ms: 60000
            assert: [{type: exit_code}, {type: snapshot, name: end}]
        """
            .formatted(script, UNCONFINED));
  }

  @Test
  void aFolderIsRunReportedAndUpdated() throws Exception {
    cli.write("t/data/broken.json", "{");
    cli.write("t/policy.json", "{\"sandbox\": \"seatbelt\"}");
    cli.write("t/malformed.yaml", "steps: [");
    cli.write("t/gone.yaml.snapshots/end.txt", "");
    cli.write("t/b.yaml.snapshots/end.txt", "ccontrol snapshot, 24 rows, 80 columns\nold\u0001\n");
    scenario("t/a.yaml", "echo a >> data/log; /bin/cat data/log");
    scenario("t/b.yaml", "printf \"<&]]>\\357\\277\\276 Hh4Rt8Yv3Nc6\"");

    Result first =
        cli.run("test", "t", "--junit", "out.xml", "--secret", "Hh4Rt8Yv3Nc6").expectExit(5);
    assertThat(first.out())
        .contains(
            "passed t/a.yaml", "failed t/b.yaml", "failed t/malformed.yaml", "1 passed, 2 failed")
        .contains("at row 0, column 0", "Trace: test-results/t/b.yaml/trace.html")
        .contains(
            "commit them:\n  t/a.yaml.snapshots/end.txt\n",
            "delete them:\n  t/gone.yaml.snapshots/end.txt\n")
        .doesNotContain("\u001b", "Hh4Rt8");
    Element suite =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(cli.folder().resolve("out.xml").toFile())
            .getDocumentElement();
    assertThat(suite.getAttribute("tests") + " " + suite.getAttribute("failures")).isEqualTo("3 2");
    assertThat(suite.getTextContent()).contains("<&]]>", "***", "malformed.yaml");
    assertThat(cli.folder().resolve("test-results/t/b.yaml/trace.html"))
        .content()
        .contains("snapshot");
    cli.sh("! grep -r Hh4Rt8 test-results out.xml").expectExit(0);

    assertThat(cli.run("test", ".", "--update", "--filter", "/[ab]\\.").expectExit(0).out())
        .contains("commit them:\n  t/b.yaml.snapshots/end.txt\n", "2 passed");
    assertThat(cli.folder().resolve("test-results")).doesNotExist();
    assertThat(cli.folder().resolve("t/data/log")).doesNotExist();
    cli.run("test", "t/data/../policy.json").expectError(ErrorCode.E_CLI_INVALID_ARG);
  }

  @Test
  void equalLaunchesHaveTapesOfTheirOwnThatPlayInAnotherCheckout() {
    cli.write("t/data/x", "");
    scenario("t/a.yaml", "echo $$ $PWD");
    scenario("t/b.yaml", "echo $$ $PWD");
    cli.run("test", "t", "--tapes", "tapes").expectExit(0);
    assertThat(cli.tapes()).hasSize(2);
    cli.sh("cp -R . ../other && cd ../other && CI=1 ccontrol test t/b.yaml t/a.yaml --tapes tapes")
        .expectExit(0);
  }

  @Test
  void scenariosRunSideBySideAndCtrlCLeavesNothing() throws IOException {
    cli.write("t/data/x", "");
    Path started = Files.createDirectory(temporary.resolve("started"));
    for (String name : List.of("a", "b", "c")) {
      scenario(
          "t/" + name + ".yaml",
          "trap \"\" TERM HUP; echo $PWD > " + started + "/$$; while :; do /bin/sleep 1; done");
    }
    try (var replay = Replay.builder().build();
        var session = replay.spawn(cli.launch("test", "t", "--jobs", "2"))) {
      session.waitFor(Until.regex(Pattern.compile("\\[0/3] running t/[ab].yaml, t/[ab].yaml")));
      cli.sh("until [ $(cat " + started + "/* | wc -l) = 2 ]; do sleep 0.05; done").expectExit(0);
      session.sendControl('c');
      assertThat(session.awaitExit().code()).isEqualTo(130);
    }
    try (Stream<Path> files = Files.list(started)) {
      assertThat(files)
          .hasSize(2)
          .allSatisfy(
              file -> {
                assertThat(ProcessHandle.of(Long.parseLong(file.getFileName().toString())))
                    .isEmpty();
                assertThat(Path.of(Files.readString(file).strip())).doesNotExist();
              });
    }
  }

  @Test
  void aSnapshotThatAnotherScenarioChangesFailsItsTest() {
    String heading = "ccontrol snapshot, 24 rows, 80 columns\n";
    cli.write("t/data/x", "");
    cli.write("t/b.yaml.snapshots/end.txt", heading + "old\n");
    Path snapshots = cli.folder().resolve("t/b.yaml.snapshots");
    scenario("t/a.yaml", "/bin/cp " + cli.folder().resolve("new") + " " + snapshots + "/end.txt");
    scenario("t/b.yaml", "echo new");
    cli.write("new", heading + "new\n");
    assertThat(cli.run("test", "t", "--jobs", "1").expectExit(5).out())
        .contains(
            "t/b.yaml.snapshots/end.txt was changed while the tests ran", "1 passed, 1 failed");
  }
}
