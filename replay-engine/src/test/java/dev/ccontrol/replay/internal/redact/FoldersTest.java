package dev.ccontrol.replay.internal.redact;

import static dev.ccontrol.replay.internal.redact.Tapes.inputs;
import static dev.ccontrol.replay.internal.redact.Tapes.line;
import static dev.ccontrol.replay.internal.redact.Tapes.output;
import static dev.ccontrol.replay.internal.redact.Tapes.printing;
import static dev.ccontrol.replay.internal.redact.Tapes.start;
import static dev.ccontrol.replay.internal.redact.Tapes.tape;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldersTest {
  /** A machine on which {@code /link} leads to {@code /tmp/t1}. */
  private record Machine(Path workingFolder, Path home) implements Host {
    @Override
    public Map<String, String> environment() {
      return Map.of();
    }

    @Override
    public List<Path> temporaryRoots() {
      return List.of(Path.of("/tmp"));
    }

    @Override
    public Path realPath(Path path) {
      return Path.of(path.normalize().toString().replaceFirst("^/link", "/tmp/t1"));
    }

    @Override
    public String platform() {
      return "test";
    }

    @Override
    public Map<String, String> readConfig(Path file, boolean required) {
      return Map.of();
    }

    @Override
    public List<Path> jarsIn(Path folder) {
      return List.of();
    }
  }

  private static final Host HOST = new Machine(Path.of("/home/me/app"), Path.of("/home/me"));

  private static Folders in(String cwd) {
    Launch launch = Launch.of("app").withCwd(Path.of(cwd));
    Folders folders =
        new Folders(
            HOST,
            launch,
            launch.environment(HOST.environment()),
            CwdMode.PORTABLE,
            new TemporaryNames());
    folders.learner().start(launch, folders.valueOf("cwd"), Map.of(), Instant.EPOCH);
    return folders;
  }

  @ParameterizedTest
  @CsvSource({
    "/home/me/app, .",
    "src, src",
    "../x, {{home}}/x",
    "/tmp/t1, {{tmp:1}}",
    "/tmp/t2/sub, {{tmp:1}}/sub",
    "/link, {{tmp:1}}",
    "/srv, /srv",
    "/, /"
  })
  void theWorkingFolderIsStoredPortably(String cwd, String stored) {
    assertThat(in(cwd).abstractedCwd()).isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource({
    "/tmp/t1/sub/f /tmp/t1/g, {{cwd}}/f {{tmp:1}}/g",
    "/home/me/app:/home/me/apple, {{project}}:{{home}}/apple",
    "‘/tmp/t1/sub’ in /tmp/t1/sub., ‘{{cwd}}’ in {{cwd}}.",
    "-I/home/me file:///home/me, -I{{home}} file://{{home}}",
    "x\u001b[34m/home/me, x\u001b[34m{{home}}",
    "/mnt/home/me /home/me.old /home/meé ./home/me, /mnt/home/me /home/me.old /home/meé ./home/me"
  })
  void theLongestFolderIsReplacedAtPathBoundaries(String text, String abstracted) {
    assertThat(in("/tmp/t1/sub").abstracted(text)).isEqualTo(abstracted);
  }

  @Test
  void theWorkingFolderWinsATieAndTheRootIsNeverReplaced() {
    assertThat(in(".").abstracted("/home/me/app")).isEqualTo("{{cwd}}");
    assertThat(in("/").abstracted("a / b /etc")).isEqualTo("a / b /etc");
  }

  @Test
  void outputKeepsASpellingThatWouldNotReplayAsItWas() {
    Tape tape =
        in("/link").abstracted(tape(start("/link /tmp", "/t1"), line("cd /link", Echo.FULL)));
    assertThat(output(tape)).isEqualTo("/link {{cwd}}");
    assertThat(inputs(tape)).containsExactly("cd {{cwd}}");
    assertThat(tape.meta().cwd()).isEqualTo("{{tmp:1}}");
  }

  @Test
  void binaryOutputIsLeftAloneButAListOfNamesIsNot() {
    for (String binary : List.of("/home/me/a\0\0\0", "/home/me/a \u00ff")) {
      assertThat(output(in(".").abstracted(printing(Bytes.ofLatin1(binary))))).isEqualTo(binary);
    }
    assertThat(output(in(".").abstracted(tape(start("/home/me/a\0/home/me/b\0")))))
        .isEqualTo("{{home}}/a\0{{home}}/b\0");
  }

  @Test
  void exactModeReplacesNothingAndStillExpands() {
    Folders exact =
        new Folders(
            HOST, Launch.of("app"), HOST.environment(), CwdMode.EXACT, new TemporaryNames());
    assertThat(exact.storedCwd()).isEqualTo("/home/me/app");
    assertThat(exact.abstracted("/home/me/app")).isEqualTo("/home/me/app");
    assertThat(Stream.of("cwd", "home", "project", "tmp").map(exact::valueOf))
        .containsExactly("/home/me/app", "/home/me", "/home/me/app", "/tmp");
  }
}
