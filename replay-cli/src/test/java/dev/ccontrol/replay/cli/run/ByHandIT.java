package dev.ccontrol.replay.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.session.Until;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mouse and {@code rec --scenario} at a terminal, where the library plays the person. */
class ByHandIT {
  private static final String TOKEN = "ghp_" + "aB3dE5gH7j".repeat(3) + "K9mN1p";

  /** Wants a password, a paste and a click. It exits with the mouse still on. */
  private static final String FORM =
      """
      import getpass, os, tty
      right = getpass.getpass() == 'swordfish'
      tty.setraw(0)
      def read(prompt, end):
          os.write(1, prompt)
          got = b''
          while not got.endswith(end): got += os.read(0, 99)
          return got
      pasted = read(b'\\033[?2004hYour key?\\r\\n', b'201~')
      read(b'\\033[?2004l\\033[?1003;1006h  Accept  Cancel\\r\\n', b'm')
      os.write(1, b'welcome' if right and b'key ghp_' in pasted else b'refused')
      exit(3)
      """;

  private final Replay terminals = Replay.builder().timeout(Duration.ofSeconds(90)).build();
  private Ccontrol cli;

  @BeforeEach
  void setUp(@TempDir Path temporary) {
    Prerequisites.program("python3");
    cli = Ccontrol.in(temporary);
    cli.write("form.py", FORM);
  }

  @AfterEach
  void closeTerminals() {
    terminals.close();
  }

  private void fillIn(int wayOfTheMouse, String... command) {
    Session person = terminals.spawn(cli.launch(command));
    person.waitFor(Until.text("Password:"));
    person.sendLine("swordfish");
    person.waitFor(Until.text("Your key?"));
    person.paste("key " + TOKEN);
    person.mouse(Action.hover(Target.cell(5, wayOfTheMouse)));
    person.click("Accept");
    assertThat(person.expectEof().bytes().text())
        .containsSubsequence("welcome", "\033[?1003l\033[?1006l");
    assertThat(person.awaitExit().code()).isEqualTo(3);
  }

  @Test
  void aClickReplaysWhicheverWayTheMouseCameAndTheReportsAreTurnedOff() {
    fillIn(1, "rec", "python3", "form.py");
    fillIn(2, "play", "python3", "form.py");
  }

  @Test
  void aScenarioTypedByHandHoldsNoSecretAndPassesLiveAndFromTheTape() {
    fillIn(1, "rec", "--scenario", "form.yaml", "python3", "form.py");
    assertThat(cli.folder().resolve("form.yaml"))
        .content()
        .doesNotContain("swordfish", "aB3dE5gH7j")
        .containsSubsequence(
            "Password:",
            "{{env:CCONTROL_SECRET_1}}",
            "Your key?",
            "key {{env:CCONTROL_SECRET_2}}",
            "{type: click, payload: {text: \"Accept\"}}",
            "{code: 3}",
            "welcome");

    assertThat(
            cli.withEnv("CCONTROL_SECRET_1", "swordfish")
                .withEnv("CCONTROL_SECRET_2", TOKEN)
                .run("run", "--json", "form.yaml")
                .out())
        .startsWith("{")
        .contains("\"status\":\"passed\"", "welcome")
        .doesNotContain("swordfish");
    assertThat(cli.run("run", "--tapes", "tapes", "--record", "disabled", "form.yaml").exit())
        .isZero();
    assertThat(cli.run("run", "form.yaml").err())
        .contains("takes a secret from CCONTROL_SECRET_1 and CCONTROL_SECRET_2");
  }

  @Test
  void anExistingFileIsRefusedBeforeTheProgramStarts() {
    Session person =
        terminals.spawn(cli.launch("rec", "--scenario", "form.py", "python3", "form.py"));
    assertThat(person.expectEof().text())
        .contains("exists already", "--overwrite")
        .doesNotContain("Password");
    assertThat(cli.folder().resolve("form.py")).hasContent(FORM);
  }
}
