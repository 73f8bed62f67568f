package dev.ccontrol.replay.cli.tapes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.testing.ThrowawayPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TapesIT {
  @TempDir Path temporary;
  private Ccontrol ccontrol;

  @BeforeEach
  void workInAnEmptyFolder() {
    ccontrol = Ccontrol.in(temporary);
  }

  private JsonNode json(String... args) throws IOException {
    return new ObjectMapper().readTree(ccontrol.run(args).out());
  }

  @Test
  void verifyCanLeaveOutAFileThatDiffersOnEveryRun() {
    ccontrol.run("rec", "sh", "-c", "echo $$ >pid.txt").expectExit(0);
    assertThat(ccontrol.run("tapes", "verify", "--yes").expectExit(11).out()).contains("pid.txt");
    ccontrol.run("tapes", "verify", "--yes", "--ignore-files", "pid.txt").expectExit(0);
  }

  @Test
  void verifyExits11OnDriftAnd0AfterUpdate() throws Exception {
    ccontrol
        .sh(
            "printf '#!/bin/sh\\necho \"<one>\"\\n' >hello.sh; chmod +x hello.sh; ccontrol rec ./hello.sh && ccontrol rec echo same; sed -i s/one/two/ hello.sh")
        .expectExit(0);
    String same = Files.readString(ccontrol.tapes().get(0));

    Result drift =
        ccontrol.run("tapes", "verify", "--yes", "--junit-xml", "reports/drift.xml").expectExit(11);
    assertThat(drift.out())
        .contains("passed    echo/", "drifted   hello.sh/", "-<one>\\n", "+<two>\\n");
    var report =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(ccontrol.folder().resolve("reports/drift.xml").toFile());
    assertThat(report.getDocumentElement().getAttribute("tests")).isEqualTo("2");
    assertThat(report.getElementsByTagName("failure").item(0).getTextContent()).contains("+<two>");

    ccontrol
        .run("tapes", "verify", "--allow", "echo", "--allow", "./hello.sh", "--update")
        .expectExit(0);
    assertThat(json("tapes", "verify", "--yes", "--json").findValuesAsText("outcome"))
        .containsExactly("passed", "passed");
    assertThat(ccontrol.tapes().get(0)).content().isEqualTo(same);
  }

  @Test
  void theChecksExitWithTheirCodes() throws IOException {
    String tape =
        "{meta: {program: 'p', args: ['%s']}, exchanges: [{output: {chunks: [{dataText: '%s'}]}}, {input: {type: 'eof'}}]}";
    ccontrol.write("tapes/p/a.json5", tape.formatted("a", "hello"));
    ccontrol.write(
        "tapes/p/b.json5", "// note\n" + tape.formatted("b", "password=" + "Hn4" + "xR8q2Lw"));
    assertThat(ccontrol.run("tapes", "validate").expectExit(0).out())
        .contains("warning: p/a.json5");
    ccontrol.run("tapes", "validate", "--strict").expectError(ErrorCode.E_TAPE_INVALID);
    ccontrol.run("tapes", "diff", "tapes/p/a.json5", "p/b.json5").expectExit(11);
    ccontrol.run("tapes", "redact").expectError(ErrorCode.E_REDACTION);
    ccontrol
        .sh(
            "ccontrol tapes redact --inplace && ccontrol tapes migrate && ccontrol tapes validate --strict && ccontrol tapes redact")
        .expectExit(0);
    assertThat(ccontrol.run("play", "p", "b").out()).isEqualTo("password=FakeSecretValue000000001");

    ccontrol.write("tapes/p/c.json5", "{\n/*");
    assertThat(json("tapes", "validate", "--json").get(0).get("line").asInt()).isEqualTo(2);
    assertThat(json("tapes", "show", "--json", "nothing").get("code").asText())
        .isEqualTo("E_CLI_INVALID_ARG");
  }

  @Test
  void pruneListsUnlessToldToDelete() throws IOException {
    ccontrol.sh("ccontrol rec echo used && ccontrol rec echo unused").expectExit(0);
    ccontrol.run("tapes", "prune", "--delete").expectError(ErrorCode.E_CLI_INVALID_ARG);
    ccontrol.run("play", "--usage", "usage", "echo", "used").expectExit(0);
    assertThat(
            json("tapes", "list", "--unused", "--usage", "usage", "--json").findValuesAsText("id"))
        .singleElement()
        .asString()
        .startsWith("echo/unused");
    assertThat(ccontrol.run("tapes", "prune", "--usage", "usage").out())
        .startsWith("unused    echo/unused");
    assertThat(ccontrol.tapes()).hasSize(2);
    ccontrol.withEnv("CCONTROL_USAGE", "usage").run("tapes", "prune", "--delete").expectExit(0);
    assertThat(ccontrol.tapes()).singleElement().asString().contains("echo/used");
  }

  @Test
  void anExportedCastPlaysInAsciinemaAndImportsAgain() {
    Prerequisites.program("asciinema");
    Result result =
        ccontrol.sh(
            """
        set -e
        ccontrol rec --silent --pty echo 世界 >/dev/null
        ccontrol tapes export --format cast -o demo.cast echo
        script -qec 'asciinema play demo.cast' /dev/null
        ccontrol tapes import demo.cast -- again >/dev/null
        ccontrol play --silent --pty again
        """);
    assertThat(result.expectExit(0).out()).matches("(?s).*世界.*世界.*");
  }

  @Test
  void tapesSurviveSqliteAndPostgresWithTheirComments() throws IOException {
    ccontrol.sh("ccontrol rec echo stored && sed -i '1i // reviewed' tapes/echo/*").expectExit(0);
    try (ThrowawayPostgres postgres = ThrowawayPostgres.start()) {
      Result result =
          ccontrol
              .withEnv("PG", postgres.newDatabase())
              .sh(
                  """
          set -e
          ccontrol tapes copy --to jdbc:sqlite:tapes.db
          ccontrol tapes copy --tapes jdbc:sqlite:tapes.db --to "$PG"
          ccontrol tapes copy --tapes "$PG" --to back
          diff -r tapes back
          ccontrol play --tapes "$PG" echo stored
          ccontrol play --debug --tapes "$PG" echo other || echo "status $?"
          """);
      assertThat(result.expectExit(0).out()).endsWith("stored\nstatus 13\n");
      assertThat(result.err()).doesNotContain(postgres.password());
    }
  }

  /** The tests of each store cover its own locking, PostgreSQL's too. */
  @Test
  void eightProcessesRecordingAtOnceLoseNothing() {
    for (String store : List.of("tapes", "jdbc:sqlite:tapes.db")) {
      Result result =
          ccontrol
              .withEnv("CCONTROL_TAPES", store)
              .sh(
                  """
            for i in 1 2 3 4; do
              echo "input-$i" | ccontrol rec --silent cat >/dev/null &
              ccontrol rec --silent echo "argument-$i" >/dev/null &
            done
            wait
            ccontrol tapes show
            """);
      assertThat(result.expectExit(0).err()).isEmpty();
      assertThat(result.out().lines().filter(line -> line.matches(" +(input|argument)-\\d")))
          .hasSize(8)
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void afterKill9ALongSessionIsARedactedPartialTapeThatReplaysOnceAccepted() throws Exception {
    String value = "Jd6" + "pVn04" + "Ke";
    Path state = temporary.resolve("state");
    Ccontrol cli = ccontrol.withEnv("XDG_STATE_HOME", state.toString()).withEnv("MY_TOKEN", value);
    String script = "echo up $MY_TOKEN; read x";
    Process rec = cli.process("rec", "sh", "-c", script).start();
    try {
      assertThat(rec.inputReader().readLine()).isEqualTo("up " + value);
      while (!holdsAFile(state) || !cli.run("tapes", "list").out().contains("partial:")) {
        assertThat(rec.isAlive()).isTrue();
        TimeUnit.MILLISECONDS.sleep(50);
      }
    } finally {
      rec.destroyForcibly().waitFor();
    }
    try (Stream<Path> files = Files.walk(state)) {
      Path partial = files.filter(Files::isRegularFile).findFirst().orElseThrow();
      assertThat(partial).content().contains("up {{secret:1}}").doesNotContain(value);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(partial)))
          .isEqualTo("rw-------");
      assertThat(cli.run("play", "sh", "-c", script).expectExit(13).err())
          .contains("partial tapes wait", "E_TAPE_MISS");
      cli.run("tapes", "accept", "partial:").expectError(ErrorCode.E_CLI_INVALID_ARG);
      cli.run("tapes", "accept", "partial:" + partial.getFileName()).expectExit(0);
    }
    Result replayed = cli.run("play", "sh", "-c", script).expectError(ErrorCode.E_TAPE_MISS);
    assertThat(replayed.out()).isEqualTo("up " + value + "\n");
    assertThat(replayed.err()).contains("the tape ends here");
  }

  /** A file may be renamed meanwhile, which would make {@code Files.walk} fail. */
  private static boolean holdsAFile(Path folder) {
    return Stream.ofNullable(folder.toFile().listFiles())
        .flatMap(Stream::of)
        .anyMatch(each -> each.isFile() || holdsAFile(each.toPath()));
  }
}
