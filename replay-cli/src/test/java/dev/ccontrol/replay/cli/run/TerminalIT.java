package dev.ccontrol.replay.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.ExpectResult;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recording and replaying in a real PTY, where the library plays the person at the keyboard. */
class TerminalIT {
  private final Replay terminals = Replay.builder().build();
  private Ccontrol cli;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    cli = Ccontrol.in(temporary);
  }

  @AfterEach
  void closeTerminals() {
    terminals.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          sqlite3     | "sqlite> " | select 6 * 7;   | .exit 3
          python3 -q  | ">>> "     | print(6 * 7)    | exit(3)
          bash --norc | "ready: "  | echo $((6 * 7)) | exit 3
          """)
  void aProgramReplaysWithTheSameBytesAndExitOnceItIsGone(
      String command, String prompt, String question, String farewell) {
    Prerequisites.program(command.split(" ", -1)[0]);
    String options = " --silent --env PS1=ready:\\040 ";
    var transcripts = new ArrayList<Bytes>();
    for (Launch launch :
        List.of(
            cli.launch(("rec" + options + command).split(" ")),
            cli.withoutPrograms().launch(("play" + options + command).split(" ")))) {
      Session session = terminals.spawn(launch);
      ExpectResult greeting = session.expect(prompt);
      session.sendLine(question);
      ExpectResult answer = session.expect(prompt);
      assertThat(answer.text()).contains("42\n");
      session.sendLine(farewell);
      transcripts.add(
          Bytes.join(List.of(greeting.bytes(), answer.bytes(), session.expectEof().bytes())));
      assertThat(session.awaitExit()).isEqualTo(ExitStatus.exited(3));
    }
    assertThat(transcripts.get(1)).isEqualTo(transcripts.get(0));
  }

  @Test
  void keysTypedWithACorrectionAreStoredAsALineThatTheLibraryReplays() {
    Prerequisites.program("sqlite3");
    Session person = terminals.spawn(cli.launch("rec", "sqlite3"));
    typeWithACorrection(person);
    assertThat(cli.tapes().get(0))
        .content()
        .contains("kind: \"line\", dataText: \"select 6 * 7;\"");

    try (Replay replay = library().record(RecordMode.DISABLED).build()) {
      sendWhole(replay);
    }
  }

  @Test
  void aLineThatTheLibrarySentReplaysForKeysTypedWithACorrection() {
    Prerequisites.program("sqlite3");
    try (Replay replay = library().record(RecordMode.NEW).build()) {
      sendWhole(replay);
    }
    typeWithACorrection(
        terminals.spawn(cli.withoutPrograms().launch("play", "--match-cwd", "ignore", "sqlite3")));
  }

  @Test
  void controlKeysAndWindowSizeReachTheProgramAndReplay() {
    Prerequisites.program("python3");
    cli.write(
        "program.py",
        """
        import os, signal
        signal.signal(signal.SIGWINCH, lambda *_: os.write(1, b'now %d columns\\n' % os.get_terminal_size().columns))
        signal.signal(signal.SIGINT, lambda *_: os.write(1, b'interrupted\\n'))
        print('%d by %d' % tuple(os.get_terminal_size()))
        os.read(0, 1)
        print('input ended')
        """);
    for (Launch launch :
        List.of(
            cli.launch("rec", "python3", "program.py"),
            cli.withoutPrograms().launch("play", "python3", "program.py"))) {
      Session session = terminals.spawn(launch.withTerminal(30, 100));
      session.expect("100 by 30\n");
      session.resize(40, 120);
      session.expect("now 120 columns\n");
      session.sendControl('c');
      session.expect("interrupted\n");
      session.sendControl('d');
      session.expect("input ended");
      assertThat(session.awaitExit()).isEqualTo(ExitStatus.exited(0));
    }
  }

  /** Starts an interactive shell with job control. */
  private Session shell() {
    Session shell =
        terminals.spawn(
            cli.launch()
                .withCommand(Prerequisites.program("bash").toString(), List.of("--norc", "-i"))
                .withEnv(Map.of("PS1", "ready: ", "CC", cli.launch().program())));
    shell.expect("ready: ");
    return shell;
  }

  @EnabledOnOs(OS.LINUX)
  @ParameterizedTest
  @ValueSource(strings = {"rec --silent ./ask", "with --silent --shim ask -- ask"})
  void ctrlZSuspendsARecordingAndItsReplayAndLeavesNoInput(String command) {
    Path program =
        cli.write("ask", "#!/bin/sh\necho $$ >../pid; printf 'name? '; read -r x; echo hi $x");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    Session shell = shell();
    for (String each : List.of(command, command.replace("rec", "play"))) {
      shell.sendLine("PATH=$PATH:$PWD $CC " + each);
      shell.expect("name? ");
      shell.sendControl('z');
      shell.expect("Stopped");
      if (each.startsWith("rec")) {
        shell.sendLine("cat /proc/$(cat ../pid)/stat");
        shell.expect(") T ");
      }
      // The keys must wait until the terminal is raw again.
      shell.sendLine(
          "(until stty -a </dev/tty | grep -q -- -isig; do :; done; echo RAW$?) & fg %1");
      shell.expect("RAW0");
      shell.sendLine("you");
      shell.expect("hi you");
      shell.expect("ready: ");
    }
    assertThat(cli.tapes().get(0)).content().doesNotContain("u001a");
  }

  @EnabledOnOs(OS.LINUX)
  @Test
  void aProgramOnPipesSharesTheCallersTerminalAndGetsCtrlCOnce() {
    cli.write(
        "ask.sh",
        """
        printf 'name? ' >/dev/tty; read -r name </dev/tty
        trap 'echo interrupted; echo caught >/dev/tty' INT; echo "hi $name" >/dev/tty
        until read -r name </dev/tty; do :; done; echo "bye $name"
        """);
    Session shell = shell();
    shell.sendLine("$CC rec --silent sh ask.sh >out; echo done $?");
    shell.expect("name? ");
    shell.sendLine("you");
    shell.expect("hi you");
    shell.sendControl('c');
    shell.expect("caught");
    shell.sendLine("now");
    shell.expect("done 0");
    assertThat(cli.folder().resolve("out")).hasContent("interrupted\nbye now\n");
    assertThat(cli.tapes().get(0)).content().containsSubsequence("\"INT\"", "interrupted\\n");
  }

  @Test
  void theTerminalIsRestoredOnEveryWayOut() {
    cli.write(
        "ways.sh",
        """
        before=$(stty -g)
        check() { status=$?; [ "$(stty -g)" = "$before" ] && echo "$1: restored, $status" || echo "$1: DAMAGED"; }
        ccontrol rec --silent sh -c 'stty raw -echo; exit 3'; check exit
        ccontrol rec --silent sh -c 'kill -KILL $$'; check killed
        ccontrol rec --silent no-such-program; check missing
        ccontrol play --silent never-recorded; check miss
        for signal in TERM HUP; do
          ccontrol rec --silent sh -c "kill -$signal \\$PPID; exec sleep 600"; check $signal
        done
        """);
    Launch script = cli.launch().withCommand("env", List.of("--default-signal", "sh", "ways.sh"));
    assertThat(terminals.spawn(script).expectEof(Duration.ofMinutes(2)).text())
        .contains(
            "exit: restored, 3",
            "killed: restored, 137",
            "missing: restored, 127",
            "miss: restored, 13",
            "TERM: restored, 143",
            "HUP: restored, 129");
  }

  @Test
  void logLinesAndErrorsStartAtTheLeftMargin() {
    cli.write(
        "tapes/ask/a.json5",
        """
        { formatVersion: 1, meta: { program: 'ask', pty: { rows: 24, cols: 80 } }, exchanges: [
          { output: { chunks: [{ dataText: 'name? ' }] } },
          { input: { kind: 'line', dataText: 'Ada', echo: true }, output: { chunks: [] }, exit: { code: 0 } } ] }
        """);
    Session session = terminals.spawn(cli.launch("play", "--log-level", "debug", "ask"));
    String shown = session.expect("name? ").bytes().text();
    session.sendLine("Grace");
    shown += session.expectEof().bytes().text();
    assertThat(shown).contains("ask/a.json5] ", "\nE_TAPE_MISS: ").doesNotContainPattern("[^\r]\n");
    assertThat(session.awaitExit().code()).isEqualTo(13);
  }

  @Test
  void aMissInAFullScreenProgramGivesTheShellItsScreenBack() {
    cli.write(
        "tapes/edit/a.json5",
        """
        { formatVersion: 1, meta: { program: 'edit', pty: { rows: 24, cols: 80 } }, exchanges: [
          { output: { chunks: [{ dataText: '\\x1b[?1049h\\x1b[?25l\\x1b[?1000;1006h\\x1b[?2004h\\x1b[?2004lfull screen' }] } },
          { input: { kind: 'raw', dataText: 'q' }, output: { chunks: [] }, exit: { code: 0 } } ] }
        """);
    Session session = terminals.spawn(cli.launch("play", "edit"));
    session.expect("full screen");
    session.send("x");
    assertThat(session.expect("E_TAPE_MISS").bytes().text())
        .contains("\033[?1049l", "\033[?25h", "\033[?1000l", "\033[?1006l")
        .doesNotContain("2004");
  }

  private ReplayBuilder library() {
    return Replay.builder()
        .tapes(cli.folder().resolve("tapes"))
        .environment(cli.environment())
        .matchCwd(CwdMode.IGNORE)
        .logLevel(LogLevel.SILENT);
  }

  private void sendWhole(Replay replay) {
    try (Session sqlite = replay.spawn(cli.launch().withCommand("sqlite3", List.of()))) {
      sqlite.expect("sqlite> ");
      sqlite.sendLine("select 6 * 7;");
      assertThat(sqlite.expect("sqlite> ").text()).isEqualTo("42\n");
      sqlite.sendEof();
      assertThat(sqlite.awaitExit()).isEqualTo(ExitStatus.exited(0));
    }
  }

  private static void typeWithACorrection(Session person) {
    person.expect("sqlite> ");
    var line = new StringBuilder("sqlite> ");
    for (char key : "select 6 * 8\b7;".toCharArray()) {
      if (key == '\b') {
        person.press("Backspace");
        line.setLength(line.length() - 1);
      } else {
        person.send(String.valueOf(key));
        line.append(key);
      }
      assertThat(
              person.tryWaitFor(
                  screen -> screen.cursor().col() == line.length(), Duration.ofSeconds(30)))
          .isTrue();
    }
    person.press("Enter");
    person.expect("42\n");
    person.expect("sqlite> ");
    person.sendControl('d');
    assertThat(person.awaitExit()).isEqualTo(ExitStatus.exited(0));
  }
}
