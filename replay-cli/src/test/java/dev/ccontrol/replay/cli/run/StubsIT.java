package dev.ccontrol.replay.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code ccontrol stub}, {@code ccontrol calls} and {@code with --calls}, through the launchers.
 */
class StubsIT {
  @TempDir Path temporary;
  private Ccontrol cli;

  @BeforeEach
  void makeFolder() throws IOException {
    cli = Ccontrol.in(temporary).withEnv("CLONE", Prerequisites.projectRoot() + "/bin/ccontrol");
  }

  @Test
  void aScriptStubsAndAsksWithoutJavaAndTheRunsLogIsWritten() throws IOException {
    cli.write(
        "job.sh",
        """
        export JAVA_HOME=/no/java
        "$CLONE" stub --exit 3 --stderr refused -- deployer push '*'
        deployer push prod --password hunter2-4f3e; echo $?
        "$CLONE" calls
        CCONTROL_SCOPE=other deployer status 2>/dev/null
        """);

    Result result =
        cli.run(
                "with",
                "--shim",
                "deployer",
                "--record",
                "disabled",
                "--calls",
                "../log",
                "sh",
                "job.sh")
            .expectExit(13);

    assertThat(result.out()).isEqualTo("3\ndeployer push prod --password ***\n");
    List<String> log = Files.readAllLines(temporary.resolve("log"));
    assertThat(log).hasSize(2);
    assertThat(log.get(0)).contains("\"--password\",\"***\"").endsWith("3,\"source\":\"stub\"}");
    assertThat(log.get(1)).contains("other\",\"program\"").endsWith("null,\"source\":\"miss\"}");
  }

  @Test
  void theRunKnowsEveryOptionThatTheHelpShows() {
    List<String> options =
        Pattern.compile("(?m)^ {6}(--(?!debug)[a-z-]+)")
            .matcher(cli.run("stub", "--help").expectExit(0).out())
            .results()
            .map(found -> found.group(1))
            .toList();
    String script = "for each in " + String.join(" ", options) + "; do \"$CLONE\" stub $each; done";

    Result result = cli.run("with", "--shim", "tool", "sh", "-c", script);

    assertThat(options).contains("--stdout", "--hang");
    assertThat(result.err().lines().filter(line -> line.matches(".*(needs a value|name the).*")))
        .hasSameSizeAs(options);
  }

  @Test
  void outsideARunTheErrorSaysWhereTheCommandBelongs() {
    assertThat(cli.run("stub", "--exit", "1", "git", "-v").expectExit(12).err())
        .contains("works only inside `ccontrol with`");
  }
}
