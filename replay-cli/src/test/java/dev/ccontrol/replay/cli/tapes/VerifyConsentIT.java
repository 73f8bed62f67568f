package dev.ccontrol.replay.cli.tapes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyConsentIT {
  private Ccontrol cli;

  /**
   * Where the programs leave a trace. It lies outside the project, of which they get only a copy.
   */
  private Path traces;

  @BeforeEach
  void workInAnEmptyFolder(@TempDir Path temporary) throws IOException {
    cli = Ccontrol.in(temporary);
    traces = Files.createDirectory(temporary.resolve("traces"));
  }

  /** Writes a tape whose program is given a trace of the tape's name as its argument. */
  private void tape(String name, String program, String moreMeta) {
    cli.write(
        "tapes/" + name + ".json5",
        """
        { formatVersion: 1, meta: { program: "%s", args: ["%s"], kind: "pipes", %s },
          exchanges: [{ output: { chunks: [] }, exit: { code: 0 } }] }
        """
            .formatted(program, traces.resolve(name), moreMeta));
  }

  @Test
  void withoutATerminalItListsTheCommandsAndRunsNone() {
    tape("one", "touch", "env: {A: 'b\\r'}");
    tape("two", "x\\u001b[2K\\u202e", "");

    Result refused =
        cli.withStdin("y\n").run("tapes", "verify", "--update", "--json").expectExit(2);

    assertThat(refused.out()).contains("\"E_POLICY_DENIED\"", "--allow PROGRAM");
    assertThat(refused.err())
        .contains(
            "touch " + traces + "/one\n    with \"A=b\\r\"",
            "'x\\x1b[2K\\u202e' " + traces + "/two")
        .doesNotContain("\u001b");
    assertThat(cli.run("tapes", "verify", "--dry-run", "--yes").expectExit(0).out())
        .contains("touch " + traces + "/one");
    assertThat(traces.resolve("one")).doesNotExist();
  }

  @Test
  void atATerminalOnlyAYesRunsThem() {
    tape("one", "touch", "");
    assertThat(answer("")).isEqualTo(2);
    assertThat(traces.resolve("one")).doesNotExist();
    assertThat(answer("y")).isZero();
    assertThat(traces.resolve("one")).exists();
  }

  private int answer(String line) {
    try (Replay driver = Replay.builder().build();
        Session verify = driver.spawn(cli.launch("tapes", "verify"))) {
      assertThat(verify.expect("[y/N] ").text()).contains("touch " + traces + "/one");
      verify.sendLine(line);
      return verify.awaitExit().code();
    }
  }

  @Test
  void allowCoversTheProgramOnOurPathAndOnlyTheNamedVariables() {
    Path other = cli.write("bin/touch", "#!/bin/sh\n: >\"$1\"\n");
    assertThat(other.toFile().setExecutable(true)).isTrue();
    tape("ran-by-name", "touch", "env: {LC_ALL: 'C', GREETING: 'hi'}");
    tape("ran-by-path", "/usr/bin/touch", "");
    tape("ran-moved", "/gone/touch", "");
    tape("absolute", other.toString(), "");
    tape("relative", "bin/touch", "");
    tape("path", "touch", "env: {PATH: 'bin'}");
    tape("preload", "touch", "env: {LD_PRELOAD: 'x.so'}");
    tape("other", "mkdir", "");
    tape("{{secret:1}}", "touch", "redacted: [{secret: 1, kind: 'env', env: 'MINE'}]");

    Result result =
        cli.withEnv("MINE", "a-private-value")
            .run("tapes", "verify", "--allow", "touch", "--allow-var", "GREETING")
            .expectExit(2);

    assertThat(traces.toFile().list())
        .containsExactlyInAnyOrder("ran-by-name", "ran-by-path", "ran-moved");
    assertThat(result.err())
        .contains("--allow \"mkdir\"", "--allow-var \"LD_PRELOAD\"", "--allow-var \"MINE\"");
  }
}
