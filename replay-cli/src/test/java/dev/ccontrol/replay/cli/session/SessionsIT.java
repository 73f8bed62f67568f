package dev.ccontrol.replay.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionsIT {
  private static final String OPERATE =
      """
      set -e
      o() { name=$1; shift; ccontrol open --silent --tapes tapes --name $name "$@" >/dev/null; }
      c() { ccontrol "$@" >/dev/null; }
      vim() {
        o v -- vim notes.txt
        c keys v i 'hello wörld' Escape :wq Enter
        c wait v --exit
      }
      nano() {
        o n -- nano letter.txt
        c paste n $'Dear Ann,\\nhello'
        c keys n Ctrl+O Enter
        c wait n --contains 'Wrote 2 lines'
        c keys n Ctrl+X
        c wait n --exit
      }
      fzf() {
        o f --env 'FZF_DEFAULT_COMMAND=seq 100 120' -- fzf
        c wait f --contains 21/21
        c type f 117
        c wait f --contains ' 1/21'
        c keys f Enter
        ccontrol wait f --exit >picked.txt
      }
      htop() {
        o h --size 24x100 -- htop
        c wait h --contains Command
        c click h VIRT
        c wait h --contains VIRT▽
      }
      for each in vim:v nano:n fzf:f htop:h; do
        (trap "ccontrol close ${each#*:}" EXIT; ${each%:*}) &
        jobs+=" $!"
      done
      for job in $jobs; do wait $job; done
      """;

  private Ccontrol cli;
  private Path sessions;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    Prerequisites.program("bwrap");
    cli = Ccontrol.in(folder);
    sessions = folder.resolve("home/.local/state/ccontrol/sessions");
  }

  @AfterEach
  void closeWhatAFailureLeft() {
    cli.sh("ccontrol sessions | while read -r name _; do ccontrol close $name; done");
  }

  @Test
  void fourProgramsAreOperatedFromAShellAndThenFromTheirTapes() throws IOException {
    List.of("vim", "nano", "fzf", "htop").forEach(Prerequisites::program);
    for (Ccontrol shell :
        List.of(cli, cli.withoutPrograms().withEnv("CCONTROL_RECORD", "disabled"))) {
      shell.sh(OPERATE).expectExit(0);

      assertThat(cli.folder().resolve("notes.txt")).usingCharset(UTF_8).hasContent("hello wörld");
      assertThat(cli.folder().resolve("letter.txt")).hasContent("Dear Ann,\nhello");
      assertThat(cli.folder().resolve("picked.txt")).hasContent("117");
      assertThat(sessions).isEmptyDirectory();
      for (String name : List.of("notes.txt", "letter.txt", "picked.txt")) {
        Files.delete(cli.folder().resolve(name));
      }
    }
  }

  @Test
  void aSessionAnswersEachCommandAndKeepsItsLastScreenUntilItIsClosed() throws IOException {
    String script =
        "seq 9; printf '\\033[1;31mred\\033[m\\n'; read -r a; stty size; trap 'exit 7' INT; echo \"$a\"; cat";
    String id =
        cli.run("open", "--size", "4x30", "--", "sh", "-c", script)
            .expectExit(0)
            .out()
            .lines()
            .findFirst()
            .orElseThrow();
    assertThat(id).matches("[0-9a-f]{8}");
    assertThat(Files.getPosixFilePermissions(sessions))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(cli.run("sessions").out()).isEqualTo(id + "  alive\n");
    assertThat(cli.run("screen", "--styles", "--cursor", "--scrollback", id).out())
        .isEqualTo(
            "1\n2\n3\n4\n5\n6\n7\n8\n9\nred\n--- cursor: 3,0\n--- styles:\n2,0 \"red\" bold fg=red\n");

    // Failures leave the session open.
    assertThat(
            cli.run("wait", "--timeout", "1", "--contains", "never", id)
                .expectError(ErrorCode.E_TIMEOUT)
                .err())
        .contains("2 | red");
    cli.run("wait", id).expectError(ErrorCode.E_CLI_INVALID_ARG);
    cli.run("keys", id, "Ctrl+Nope").expectError(ErrorCode.E_PROTOCOL);
    assertThat(cli.run("keys", id, "--bogus", "--json").expectExit(12).out())
        .startsWith("{\"ok\":false");

    cli.run("resize", id, "6", "40").expectExit(0);
    cli.run("type", id, "--enter", "--", "-n $(x) '").expectExit(0);
    assertThat(cli.run("wait", id, "--matches", "6 40\\n-n").out()).endsWith("6 40\n-n $(x) '\n");
    cli.run("screen", id, "--png", "shot.png").expectExit(0);
    assertThat(Files.readAllBytes(cli.folder().resolve("shot.png")))
        .startsWith(0x89, 'P', 'N', 'G');

    // Commands that come together do not mix their keys.
    cli.sh("for n in 1 2 3; do ccontrol keys %s $n $n $n $n Space & done; wait".formatted(id))
        .expectExit(0);
    assertThat(cli.run("screen", id).out()).contains("1111", "2222", "3333");

    // The wait runs until the key that is pressed beside it has ended the program.
    cli.sh(
            "ccontrol wait %s --exit --timeout 60000 & ccontrol keys %<s Ctrl+C; wait $!"
                .formatted(id))
        .expectExit(0);
    // GitHub's runners and systemd start every command with SIGPIPE ignored.
    assertThat(cli.sh("trap '' PIPE; ccontrol screen --json " + id).out())
        .contains("\"exit\":{\"code\":7,\"signal\":null}", "6 40");
    assertThat(cli.run("screen", id).err()).contains("exit code 7", "--allow-read");
    cli.run("type", id, "late").expectError(ErrorCode.E_PROCESS_EXIT);

    assertThat(cli.run("close", id).expectExit(0).err()).isEqualTo("session " + id + " closed\n");
    assertThat(sessions).isEmptyDirectory();
    assertThat(cli.run("sessions", "--json").out()).isEqualTo("[]\n");
  }

  @Test
  void aSessionInANarrowTerminalLeavesItsArtifactsAndSaysNothingOfOtherTapes() {
    Result result =
        cli.sh(
            """
            set -e
            ccontrol rec --silent echo other
            ccontrol open --name a --tapes tapes --artifacts out --size 4x10 -- echo all is written
            ccontrol wait a --contains 'is written'
            ccontrol close a
            """);

    assertThat(result.expectExit(0).err()).contains("New tapes").doesNotContain("Unused");
    assertThat(cli.folder().resolve("out/run.json")).exists();
  }

  @Test
  void aDeadSessionIsReportedAndAnIdleOneEnds() {
    Result result =
        cli.withEnv("TAG", cli.folder().toString())
            .sh(
                """
                ccontrol open --name idle --idle-timeout 1 -- cat
                ccontrol open --name dead --env "TAG=$TAG" -- cat
                ccontrol open --name dead -- cat; echo "taken $?"
                pid=$(pgrep -f "Main open --name dead --env TAG=$TAG")
                kill -KILL $pid
                while ccontrol sessions | grep -q alive; do sleep 0.05; done
                ccontrol sessions
                ccontrol screen dead; echo "screen $?"
                ccontrol close dead
                """);

    assertThat(result.out()).isEqualTo("idle\ndead\ntaken 12\ndead  stale\nscreen 10\n");
    assertThat(result.err()).contains("is open already", "the session dead is dead", "is removed");
    assertThat(sessions).isEmptyDirectory();
  }

  @Test
  void aTapeThatCouldNotBeSavedWhenNobodyWasThereIsReportedByTheNextCommand() {
    Result result =
        cli.withEnv("TAG", cli.folder().toString())
            .sh(
                """
            ccontrol open --name late --tapes ../tapes --env "TAG=$TAG" -- cat
            mkdir -p ../tapes && : >../tapes/cat
            kill -TERM $(pgrep -f "Main open --name late .*TAG=$TAG")
            while ccontrol sessions | grep -q alive; do sleep 0.05; done
            ccontrol close late; echo "close $?"
            """);

    assertThat(result.out()).isEqualTo("late\nclose 10\n");
    assertThat(result.err()).contains("failed while it closed by itself", "tapes/cat");
    assertThat(sessions).isEmptyDirectory();
  }

  @Test
  void theLauncherKnowsEveryCommandAndEveryOptionWithAValue() throws IOException {
    String script = Files.readString(Ccontrol.DISTRIBUTION.resolve("lib/sessions.sh"));
    String launcher = Files.readString(Ccontrol.DISTRIBUTION.resolve("bin/ccontrol"));
    String clones = Files.readString(Prerequisites.projectRoot().resolve("bin/ccontrol"));
    var streams = new Streams(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());

    new Dispatcher(new SessionCommands(), streams)
        .allCommands()
        .getSubcommands()
        .forEach(
            (name, command) -> {
              assertThat(launcher).contains("| " + name + " |");
              assertThat(clones).contains(name + ":*");
              command.getCommandSpec().options().stream()
                  .filter(option -> option.type() != boolean.class)
                  .forEach(
                      option ->
                          assertThat(script)
                              .containsPattern(" " + option.longestName() + "( \\||\\))"));
            });
  }
}
