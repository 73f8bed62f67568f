package dev.ccontrol.replay.cli.completion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.session.ExpectResult;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts, with Tab pressed in the real shells. */
class CompletionsIT {
  /** What is typed before Tab, and the arguments that it should leave. */
  private static final Map<String, String> CASES =
      Map.of(
          "prox", "proxy",
          "play --match-or", "play --match-order",
          "rec --record ov", "rec --record overwrite",
          "rec --fallback=no", "rec --fallback=not_found",
          "play --config unusual", "play --config unusual.json",
          "rec --tag play --pty sha512s", "rec --tag play --pty sha512sum",
          "completions fi", "completions fish");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bash --norc     | source ./script; ccontrol() { echo "<$*>"; }
          zsh -f          | autoload compinit; compinit -u -D; source ./script; ccontrol() { echo "<$*>"; }
          fish --no-config | source ./script; function ccontrol; echo "<$argv>"; end
          """)
  void tabCompletesCommandsOptionsValuesFilesAndPrograms(
      String command, String setUp, @TempDir Path temporary) {
    List<String> words = List.of(command.split(" "));
    Path shell = Prerequisites.program(words.get(0));
    Ccontrol cli = Ccontrol.in(temporary);
    cli.write("unusual.json", "");
    cli.write("script", cli.run("completions", "--shell", words.get(0)).expectExit(0).out());
    try (Replay terminals = Replay.builder().build();
        Session session =
            terminals.spawn(
                cli.launch()
                    .withCommand(shell.toString(), words.subList(1, words.size()))
                    .withTerminal(24, 200))) {
      session.sendLine(setUp + "; ccontrol loaded");
      session.expect("<loaded>");
      CASES.forEach(
          (typed, completed) -> {
            session.send("ccontrol " + typed + "\t\r");
            ExpectResult ran = session.expect(Pattern.compile("<([a-z].*)>"));
            assertThat(ran.group(1)).as("after %s", ran.bytes()).isEqualTo(completed);
          });
    }
  }
}
