package dev.ccontrol.replay.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DoctorIT {
  @TempDir Path temporary;

  @Test
  @EnabledOnOs(OS.LINUX)
  void aMissingSandboxIsOnlyAWarningAndNothingIsLeftBehind() throws IOException {
    Path scratch = Files.createDirectory(temporary.resolve("scratch"));
    Ccontrol cli = Ccontrol.in(temporary).withoutPrograms().withEnv("TMPDIR", scratch.toString());

    String report = cli.run("doctor").expectExit(0).out();

    assertThat(report)
        .containsPattern("(?m)^warning +sandbox .*apt install bubblewrap")
        .endsWith("Recording and replay work.\n");
    assertThat(report.lines().filter(line -> line.startsWith("ok "))).hasSize(8);
    assertThat(cli.folder()).isEmptyDirectory();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void eachFailureIsNamedWithItsRemedyAndWhatDependsOnItIsSkipped() throws IOException {
    Ccontrol cli =
        Ccontrol.in(temporary).withEnv("CCONTROL_JAVA_OPTS", "-Djna.tmpdir=/dev/null/none");
    cli.write("file", "");

    String json = cli.run("doctor", "--json", "--tapes", "file/tapes").expectExit(10).out();

    JsonNode report = new ObjectMapper().readTree(json);
    var found = new ArrayList<String>();
    report
        .get("checks")
        .forEach(
            check -> found.add(check.get("name").asText() + " " + check.get("status").asText()));
    assertThat(report.get("ok").asBoolean(true)).isFalse();
    assertThat(found)
        .containsSubsequence(
            "native failed", "terminal skipped", "shim skipped", "plugins ok", "tapes failed");
    assertThat(json).contains("-Djna.tmpdir=FOLDER");
  }
}
