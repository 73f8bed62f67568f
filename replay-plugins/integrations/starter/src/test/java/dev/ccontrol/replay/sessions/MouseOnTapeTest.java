package dev.ccontrol.replay.sessions;

import static dev.ccontrol.replay.scenario.Target.cell;
import static dev.ccontrol.replay.scenario.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.MouseAction.Direction;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.session.Until;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each conversation is held with the real program, and then from its tape with the program gone.
 */
class MouseOnTapeTest {
  @TempDir Path root;
  private Path work;
  private Launch launch;

  @BeforeEach
  void makeFolder() throws IOException {
    work = Files.createDirectory(root.resolve("work"));
    Files.writeString(
        work.resolve("file"),
        IntStream.rangeClosed(1, 99)
            .mapToObj(i -> "世界 line" + i + " end\n")
            .collect(Collectors.joining()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sgr", "xterm2", "urxvt"})
  void vimTakesClicksDragsTheWheelPastesAndFocus(String protocol) throws IOException {
    Files.writeString(
        work.resolve("vimrc"),
        """
        set nocp mouse=a ttymouse=%s ls=2 stl=%%l:%%v:%%{mode()}. noswapfile autoindent t_XM=
        let &t_fe = "\\e[?1004h"
        execute "set <FocusLost>=\\e[O"
        autocmd FocusLost * echo "away"
        """
            .formatted(protocol));
    liveAndFromTape(
        List.of("vim", "-u", "vimrc", "-i", "NONE", "file"),
        vim -> {
          vim.click("line12");
          vim.waitFor(Until.text("12:6:n."));
          vim.drag(text("line3"), cell(4, 8));
          vim.waitFor(Until.text("5:9:v."));
          vim.scroll(Direction.DOWN, 1);
          vim.waitFor(Until.text("line25"));
          vim.click(2, 0);
          vim.waitFor(Until.text("6:1:n."));
          vim.focus(false);
          vim.waitFor(Until.text("away"));
          vim.paste("  :q!\nunindented\n");
          vim.waitFor(Until.text("\nunindented"));
          vim.send(":q!\r");
        });
  }

  @Test
  void htopSortsByTheColumnThatIsClicked() throws IOException {
    liveAndFromTape(
        List.of("htop", "-p", "1"),
        htop -> {
          htop.click("VIRT");
          htop.waitFor(Until.text("VIRT▽"));
          htop.click("Quit");
        });
  }

  @Test
  void fzfPicksTheLineThatIsDoubleClicked() throws IOException {
    liveAndFromTape(
        List.of("sh", "-c", Prerequisites.program("fzf") + " --sync < file | sed s/^/picked:/"),
        fzf -> {
          fzf.mouse(Action.doubleClick(text("line7")));
          fzf.waitFor(Until.text("picked:世界 line7 end"));
        });
  }

  @Test
  void lessScrollsWithTheWheel() throws IOException {
    liveAndFromTape(
        List.of("less", "--mouse", "file"),
        less -> {
          less.scroll(Direction.DOWN, 5);
          less.waitFor(Until.text("line28"));
          less.press("q");
        });
  }

  @Test
  void tmuxCopiesWhatIsDraggedOver() throws IOException {
    Files.writeString(
        work.resolve("conf"),
        """
        set -g mouse on
        set -g status-left-length 40
        set -g status-left '<#{buffer_sample}>'
        bind -T copy-mode MouseDragEnd1Pane 'send -X copy-selection-and-cancel; refresh-client -S'
        """);
    liveAndFromTape(
        List.of("tmux", "-u", "-S", "../socket", "-f", "conf", "new", "head -3 file; read x"),
        tmux -> {
          tmux.drag(text("line2"), text(" end", 1));
          tmux.waitFor(Until.text("<line2>"));
          tmux.press("Enter");
        });
  }

  @Test
  void aProgramThatAskedForNothingGetsNothing() {
    try (var replay = replay(RecordMode.NEW, Duration.ofMillis(50));
        var cat = replay.spawn("cat", "-v")) {
      assertThatThrownBy(() -> cat.click(0, 0))
          .hasMessageContaining("has not asked for mouse reports");
      assertThatThrownBy(() -> cat.focus(true)).hasMessageContaining("mode 1004");
      cat.paste("only\n");
      cat.sendEof();
      cat.awaitExit(Duration.ofSeconds(20));
      assertThat(cat.screen()).hasToString("only\nonly");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1000;1006 | 18", "1000 | 12"})
  void aMissNamesTheMouseAndTheFocusInWords(String modes, int bytes) throws IOException {
    liveAndFromTape(
        List.of(
            "sh",
            "-c",
            "stty raw -echo; printf '\\033[?1004;" + modes + "h'; head -c" + bytes + " >/dev/null"),
        session -> session.click(1, 2));
    assertThatThrownBy(() -> fromTape(session -> session.mouse(Action.doubleClick(cell(1, 3)))))
        .hasMessageContainingAll(
            "recorded  \"(click at row 1, column 2)\"",
            "received  \"(double click at row 1, column 3)\"",
            "The mouse must do the same");
    assertThatThrownBy(() -> fromTape(session -> session.focus(true)))
        .hasMessageContaining("received  \"(focus gained)\"");
  }

  /** The form draws its label once, and answers a click only by moving the cursor. */
  @ParameterizedTest
  @CsvSource({
    "1000;1006, true, 1049",
    "1000, true, 1049",
    "1000, false, 1049",
    "1000, true, 25",
    "1000, false, 25"
  })
  void aPasswordThatFollowsAClickIsMaskedAndTheClickIsNot(String modes, boolean pasted, int screen)
      throws IOException {
    Files.writeString(
        work.resolve("form.py"),
        """
        import os, tty
        tty.setraw(0)
        os.write(1, b'\\033[?%d;2004;%shPassword: ')
        os.read(0, 99)
        os.write(1, b'\\033[1;20H')
        while b'\\r' not in os.read(0, 99): pass
        os.write(1, b'\\r\\nwelcome')
        """
            .formatted(screen, modes));
    liveAndFromTape(List.of("python3", "form.py"), form -> logIn(form, pasted, "swordfish"));
    assertThat(tape())
        .doesNotContain("swordfish")
        .contains(modes.equals("1000") ? "[M 4!" : "[<0;20;1M");
    fromTape(form -> logIn(form, pasted, "another one"));
  }

  private static void logIn(Session form, boolean pasted, String password) {
    form.waitFor(Until.text("Password:"));
    form.click(0, 19);
    form.waitFor(Until.cursorAt(0, 19));
    if (pasted) {
      form.paste(password);
    } else {
      form.send(password);
    }
    form.press("Enter");
    form.waitFor(Until.text("welcome"));
  }

  @Test
  void secretsInAPasteOfSeveralLinesAreMasked() throws IOException {
    String token = "ghp_" + "aB3dE5gH7j".repeat(3) + "K9mN1p";
    liveAndFromTape(
        List.of("bash", "--norc"),
        bash -> {
          bash.expect(Pattern.compile("[$#] $"));
          bash.paste("DB_PASSWORD=tr0ub4dor\necho " + token + " \necho $((6 * 7))");
          bash.waitFor(Until.text("7))"));
          bash.press("Enter");
          bash.waitFor(Until.text("\n42"));
          bash.sendLine("exit");
        });
    assertThat(tape()).doesNotContain("tr0ub4dor", "aB3dE5gH7j").contains("6 * 7");
  }

  private void liveAndFromTape(List<String> command, Consumer<Session> conversation)
      throws IOException {
    Path program =
        Files.createSymbolicLink(
            root.resolve(command.get(0)), Prerequisites.program(command.get(0)));
    launch =
        Launch.of(program.toString(), command.subList(1, command.size()))
            .withBaseEnv(
                Map.of(
                    "PATH",
                    "/usr/bin:/bin",
                    "HOME",
                    root.toString(),
                    "LANG",
                    "C.UTF-8",
                    "TERM",
                    "xterm-256color"))
            .withCwd(work);
    converse(RecordMode.NEW, conversation);
    Files.delete(program);
    fromTape(conversation);
  }

  private void fromTape(Consumer<Session> conversation) {
    converse(RecordMode.DISABLED, conversation);
  }

  private void converse(RecordMode mode, Consumer<Session> conversation) {
    try (var replay = replay(mode, Duration.ofSeconds(20));
        var session = replay.spawn(launch)) {
      conversation.accept(session);
      assertThat(session.awaitExit().success()).isTrue();
    }
  }

  private String tape() throws IOException {
    try (Stream<Path> files = Files.walk(root.resolve("tapes"))) {
      return Files.readString(
          files.filter(file -> file.toString().endsWith(".json5")).findAny().orElseThrow());
    }
  }

  private Replay replay(RecordMode mode, Duration timeout) {
    return Replay.builder()
        .environment(Map.of())
        .summary(false)
        .log(event -> {})
        .timeout(timeout)
        .tapes(root.resolve("tapes"))
        .record(mode)
        .build();
  }
}
