package dev.ccontrol.replay.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScopeNameTest {
  private static String name(String cwd, String program, String... args) {
    try (Replay replay = Replay.builder().environment(Map.of()).build()) {
      return ScopeName.of(Launch.of(program, args), Path.of(cwd), replay);
    }
  }

  @Test
  void aScriptHasOneNameHoweverItIsReached() {
    assertThat(
            List.of(
                name("/a", "./release.sh"),
                name("/a", "/a/release.sh"),
                name("/b/c", "../release.sh")))
        .containsOnly("release.sh");
    assertThat(List.of(name("/a", "bash", "release.sh"), name("/b", "/bin/bash", "/b/release.sh")))
        .containsOnly("bash-release.sh");
  }

  @Test
  void differentCommandLinesHaveDifferentNames() {
    assertThat(
            List.of(
                name("/a", "make"),
                name("/a", "make", "test"),
                name("/a", "make", "release"),
                name("/a", "x/run.sh"),
                name("/a", "y/run.sh"),
                name("/a", "sh", "-c", "./one a/b"),
                name("/a", "sh", "-c", "./two a/b")))
        .doesNotHaveDuplicates();
  }

  @Test
  void argumentsAreNotShownAndAKnownSecretDoesNotCount() {
    assertThat(name("/a", "./deploy", "hunter2")).matches("deploy-\\p{XDigit}{6}");
    assertThat(name("/a", "./deploy", "--password", "first-" + "x1".repeat(6)))
        .isEqualTo(name("/a", "./deploy", "--password", "other-" + "y2".repeat(6)));
  }
}
