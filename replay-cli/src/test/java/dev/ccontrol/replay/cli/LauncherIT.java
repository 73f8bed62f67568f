package dev.ccontrol.replay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The distribution's start script and archive. */
class LauncherIT {
  private Ccontrol cli;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    cli = Ccontrol.in(temporary);
  }

  @Test
  void theArchiveRunsUnpackedAnywhereThroughALinkAndWithoutACache() {
    Path archive =
        Ccontrol.DISTRIBUTION.resolveSibling(
            "ccontrol-" + System.getProperty("project.version") + ".tar.gz");
    Result result =
        cli.withEnv("ARCHIVE", archive.toString())
            .withEnv("XDG_CACHE_HOME", "/dev/null/unwritable")
            .withEnv("LANG", "C")
            .sh(
                """
                set -e
                mkdir 'my tööls' && tar -xzf "$ARCHIVE" -C 'my tööls'
                ln -s 'my tööls'/*/bin/ccontrol link
                find 'my tööls' | sort >before
                ./link rec --silent echo recorded
                ./link play echo recorded
                find 'my tööls' | sort | diff before -
                """);
    assertThat(result).isEqualTo(new Result(0, Bytes.utf8("recorded\nrecorded\n"), ""));
  }

  @Test
  void nonAsciiArgumentsAndPathsSurviveThePlainLocale() {
    Result result =
        cli.withEnv("LANG", "C")
            .sh(
                """
                set -e
                mkdir größe && cd größe && echo 😀 >世界
                ccontrol rec --silent --tapes bänder cat 世界
                ccontrol play --tapes bänder cat 世界
                grep -rl 世界 bänder/cat/*.json5 | wc -l
                """);
    assertThat(result).isEqualTo(new Result(0, Bytes.utf8("😀\n😀\n1\n"), ""));
  }

  @EnabledOnOs(OS.LINUX)
  @Test
  void theProgramGetsWhatTheLauncherWasGiven() {
    Result result =
        cli.sh(
            """
            trap '' PIPE QUIT
            report='printf %s "$0" | od -An -tx1; grep SigIgn /proc/self/status | tail -c 8; cat <&12 >&4'
            sh() { "$@" bash -c "$report" $'caf\\xe9' 4>&1 12< <(echo twelve); }
            sh env >plain
            sh ccontrol rec --silent | cmp - plain
            sh ccontrol with --shim none -- | cmp - plain
            sed 2d plain
            """);
    assertThat(result).isEqualTo(new Result(0, Bytes.utf8(" 63 61 66 e9\ntwelve\n"), ""));
  }

  @Test
  void aPathOfOurOwnThatIsNotUtf8IsRefusedRatherThanChanged() {
    Result result = cli.sh("ccontrol rec --tapes $'caf\\xe9' echo");
    assertThat(result.expectError(ErrorCode.E_CLI_INVALID_ARG).err()).contains("is not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LC_ALL=C JAVA_TOOL_OPTIONS='-Da=b  -Dc' ccontrol rec --pipes",
        "ccontrol rec --pty"
      })
  void theProgramGetsTheUsersOwnEnvironment(String start) {
    String listing = " env | tr -d '\\r' | grep -v '^_=' | sort\n";
    String variables = start.substring(0, start.indexOf("ccontrol"));
    Result expected = cli.sh(variables + listing);
    assertThat(expected.out()).contains("HOME=");
    assertThat(cli.sh(start + " --silent" + listing)).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource({"dash, rec", "bash --posix, rec", "busybox sh, with --shim git"})
  void theLaunchersShellLeavesNoTraceInTheVariables(String shell, String command) {
    Prerequisites.program(shell.split(" ", -1)[0]);
    String given =
        "env -i JAVA_HOME=\"$JAVA_HOME\" HOME=\"$HOME\" XDG_CACHE_HOME=\"$XDG_CACHE_HOME\""
            + " INPUT_A-B=é IFS=q OPTIND=5 PS1=x SHELLOPTS=braceexpand UID=7 ";
    String listing = " /usr/bin/env | grep -v ccontrol | sort"; // with adds its shims and hooks.
    Result expected = cli.sh(given + listing);
    assertThat(expected.out()).contains("INPUT_A-B=é");
    assertThat(
            cli.sh(
                given + shell + " \"$(command -v ccontrol)\" " + command + " --silent" + listing))
        .isEqualTo(expected);
  }

  @Test
  void aWorkingFolderThatJavaCannotUseIsRefused() {
    Result foreign =
        cli.sh(
            "mkdir $'caf\\xe9' && (cd caf* && ccontrol rec echo hi); s=$?; ls | wc -l; rmdir caf*; exit $s");
    assertThat(foreign.expectError(ErrorCode.E_IO).err()).contains("is not UTF-8");
    assertThat(foreign.out().strip()).isEqualTo("1");
    Result gone = cli.sh("mkdir gone && cd gone && rmdir ../gone && ccontrol rec echo hi");
    assertThat(gone.expectExit(10).err())
        .endsWith("E_IO: the working folder no longer exists. Change to another.\n");
  }

  @Test
  void aMissingOrOldJavaIsExplained() {
    assertThat(
            cli.withEnv("JAVA_HOME", null)
                .withoutPrograms()
                .run("--version")
                .expectError(ErrorCode.E_IO)
                .err())
        .contains("no java on the PATH");
    assertThat(
            cli.withEnv("JAVA_HOME", "/nowhere").run("--version").expectError(ErrorCode.E_IO).err())
        .contains("JAVA_HOME is /nowhere");

    assertThat(cli.write("old/bin/java", "#!/bin/sh\n").toFile().setExecutable(true)).isTrue();
    Path old = cli.write("old/release", "JAVA_VERSION=\"11.0.2\"\n").getParent();
    assertThat(
            cli.withEnv("JAVA_HOME", old.toString())
                .run("--version")
                .expectError(ErrorCode.E_IO)
                .err())
        .contains("Java 17 or newer", "version 11.0.2");
  }

  @Test
  void aLaterRunTakesItsClassesFromTheArchiveThatAnEarlierOneMade() {
    cli.write(
        "tapes/greet/a.json5",
        "{ meta: { program: 'greet' }, exchanges: [{ output: { chunks: [{ dataText: 'hello' }] } }] }");
    Result result =
        cli.sh(
            """
            until grep -q 'cli.run.ProgramCommand source: shared objects file' loaded 2>/dev/null; do
              rm -f loaded
              CCONTROL_JAVA_OPTS=-Xlog:class+load:file=loaded ccontrol play greet >played || exit
              sleep 0.5
            done
            cat played
            """);
    assertThat(result).isEqualTo(new Result(0, Bytes.utf8("hello"), ""));
    assertThat(cli.folder().resolve("loaded"))
        .content()
        .doesNotContain("com.networknt", "org.sqlite", "org.postgresql");
  }

  @Test
  void theNewestInstalledJavaPrintsNoWarnings() throws IOException {
    Path newest;
    try (Stream<Path> installed =
        Files.list(Path.of(System.getProperty("java.home")).getParent())) {
      newest =
          installed
              .filter(home -> home.getFileName().toString().matches(".*-(2[4-9]|[3-9]\\d)\\b.*"))
              .max(Comparator.naturalOrder())
              .orElse(null);
    }
    org.junit.jupiter.api.Assumptions.assumeTrue(
        newest != null, "no Java 24 or later is installed beside this one");
    Result result =
        cli.withEnv("JAVA_HOME", newest.toString())
            .withEnv("XDG_CACHE_HOME", "/dev/null/unwritable")
            .run("rec", "--silent", "--pty", "echo", "quiet");
    assertThat(result).isEqualTo(new Result(0, Bytes.utf8("quiet\r\n"), ""));
  }

  @Test
  void aClosedStdinIsEmpty() {
    assertThat(cli.sh("ccontrol rec --silent wc -c <&- 2>&-").expectExit(0).out()).isEqualTo("0\n");
  }

  @Test
  void lostOutputIsAnError() {
    assertThat(cli.sh("ccontrol --help >/dev/full").expectError(ErrorCode.E_IO).err())
        .contains("No space left");
  }

  @Test
  void theScriptsPassShellcheck() {
    cli.withEnv("ROOT", Prerequisites.projectRoot().toString())
        .sh(
            Prerequisites.program("shellcheck")
                + " -x -P SCRIPTDIR \"$ROOT/bin/ccontrol\" \"$ROOT\"/replay-cli/src/main/dist/lib/*.sh \"$ROOT/replay-cli/src/main/dist/bin/ccontrol\"")
        .expectExit(0);
  }
}
