package dev.ccontrol.replay.shim;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script and other processes write while a call runs is not put on its tape. */
class OthersFilesTest {
  @TempDir Path temporary;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo $$ >>other; tool >>other 2>&1; echo $$ >>other",
        "exec >>other; tool other; echo $$",
        "exec 7>other; (until [ -e done ]; do echo $$ >&7; sleep 0.01; done) & tool; : >done; wait",
        "echo >other; (until [ -e done ]; do echo $$ >>other; sleep 0.01; done) & tool; : >done; wait",
        "echo >other; (until [ -e done ]; do echo $RANDOM >other; sleep 0.01; done) & tool; : >done; wait"
      })
  void onlyTheProgramsOwnFileIsKept(String script) throws Exception {
    // The program goes on until the other file has changed under it.
    ShimFixture fixture =
        new ShimFixture(temporary, "tool")
            .program(
                "tool",
                "was=$(cat other); echo out; while [ \"$(cat other)\" = \"$was\" ]; do sleep 0.01; done; echo x >own");
    assertThat(fixture.run(script).exit()).isZero();
    assertThat(fixture.tapeText()).contains("path: \"own\"").doesNotContain("path: \"other\"");
  }
}
