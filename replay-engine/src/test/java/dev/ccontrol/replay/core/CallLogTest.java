package dev.ccontrol.replay.core;

import static dev.ccontrol.replay.stub.CommandPattern.any;
import static dev.ccontrol.replay.stub.CommandPattern.command;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.fake.FakePrograms;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.stub.CallCount;
import dev.ccontrol.replay.stub.LoggedCall;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallLogTest {
  private static final String PASSWORD = "Xk3-horse-battery";

  private Path folder;
  private TapeFolder tapes;
  private Replay replay;

  @BeforeEach
  void stubEverything(@TempDir Path temporary) {
    folder = temporary;
    tapes = new TapeFolder(temporary, new FakePrograms());
    replay = tapes.offline().scope("test").build();
    List.of("git", "docker", "curl").forEach(program -> replay.stub(command(program, any())));
  }

  @AfterEach
  void close() {
    replay.close();
  }

  private Tap call(String program, String... args) {
    return new Tap(replay::open, Launch.of(program, args).withPipes());
  }

  private void makeFourCalls() {
    call("git", "fetch").close();
    call("curl", "push").close();
    call("git", "push", "origin", "master").close();
    call("git", "fetch").close();
  }

  @Test
  void aCallIsLoggedTheSameLiveAndReplayed() {
    Launch cat = Launch.of("cat", "a \"b\"").withPipes().withEnv("MODE", "é").withCwd(folder);
    for (String source : List.of("live", "tape")) {
      try (Replay own = source.equals("live") ? tapes.recording() : tapes.offline().build()) {
        try (var call = new Tap(own::open, cat)) {
          call.send("one\t\n").eof().awaitExit();
        }

        assertThat(own.calls())
            .extracting(LoggedCall::toJson)
            .containsExactly(
                """
                {"scope":null,"program":"cat","args":["a \\"b\\""],"cwd":"%s","env":{"MODE":"é"},\
                "input":"one\\u0009\\n","exit":0,"source":"%s"}"""
                    .formatted(folder, source));
      }
    }
  }

  @Test
  void aMissingProgramIsLoggedWithWhoSaidSo() {
    for (String source : List.of("live", "tape")) {
      try (Replay own = tapes.builder().record(RecordMode.NEW).scope("missing").build()) {
        assertThatThrownBy(() -> own.spawn("hg")).isInstanceOf(LaunchException.class);

        assertThat(own.calls().get(0)).hasToString("hg  (" + source + ", exit code 127)");
      }
    }
  }

  @Test
  void aCallThatMissedIsLoggedToo() {
    assertThatThrownBy(() -> call("hg", "pull")).isInstanceOf(TapeMissException.class);

    assertThat(replay.calls().get(0)).hasToString("hg pull  (miss)");
  }

  @Test
  void aCommandLineIsOneLineThatAShellWouldSplitTheSameWay() {
    call("git", "-m", "it's done", "", "a\nb", "{{cwd}}", "é").close();

    assertThat(replay.calls().get(0).commandLine())
        .isEqualTo("git -m 'it'\\''s done' '' $'a\\nb' '{{cwd}}' é");
  }

  @Test
  void aSecretThatOneCallGivesAwayIsMaskedInAllThatIsWritten() {
    call("git", "config", "remembered", PASSWORD).close();
    call("docker", "login", "--password-stdin").send(PASSWORD + "\n").close();

    assertThat(replay.calls().get(1).input().text()).isEqualTo(PASSWORD + "\n");
    assertThat(replay.calls().get(0).commandLine()).isEqualTo("git config remembered ***");
    assertThat(replay.calls().get(1).toJson()).contains("\"input\":\"***\\n\"");
  }

  @Test
  void secretsInArgumentsVariablesAndAtPromptsAreMasked() {
    replay.stub(command("ssh", any())).stdout("Password: ").hang();
    Launch ssh = Launch.of("ssh", "--token", "t0ken-9f8e7d").withEnv("DB_PASSWORD", "pw-1a2b3c4d");
    new Tap(replay::open, ssh).type(PASSWORD + "\r").close();

    assertThat(replay.calls().get(0).toJson())
        .contains("[\"--token\",\"***\"]", "{\"DB_PASSWORD\":\"***\"}", "\"***\\u000d\"");
  }

  @Test
  void inputThatIsLongOrBinaryIsMarked() {
    call("git").send("line\n".repeat(60_000)).close();
    try (Tap binary = call("git")) {
      binary.transport.write(Bytes.of(new byte[] {-1, 0}));
    }

    assertThat(replay.calls().get(0).input().length()).isEqualTo(256 * 1024);
    assertThat(replay.calls().get(0).toJson()).contains("line\\n\",\"inputTruncated\":true");
    assertThat(replay.calls().get(1).toJson()).contains("\"inputBase64\":\"/wA=\"");
  }

  @Test
  void verificationsThatHoldPass() {
    makeFourCalls();

    replay.verify(command("git", "push", any()));
    replay.verify(2, command("git", "fetch"));
    replay.verify(0, command("git", "pull"));
    replay.verify(CallCount.atMost(3), command("git", any()));
    replay.verifyInOrder(command("git", "fetch"), command("curl", any()), command("git", "fetch"));
    assertThat(replay.calls(command("git", any()))).hasSize(3);
  }

  @Test
  void aMissingCallIsShownBesideTheNearestOnes() {
    makeFourCalls();

    assertThatThrownBy(() -> replay.verify(command("git", "push", "origin", "main")))
        .isInstanceOf(AssertionError.class)
        .hasMessage(
            """
            E_ASSERTION_FAILED: expected at least 1 call of
              git push origin main
            but there was none.
            The nearest of the other calls:
              call 3: git push origin master  (stub, exit code 0)
              call 1: git fetch  (stub, exit code 0)
              call 4: git fetch  (stub, exit code 0)
              call 2: curl push  (stub, exit code 0)""");
  }

  @Test
  void tooManyCallsAndAWrongOrderAreListed() {
    makeFourCalls();

    assertThatThrownBy(() -> replay.verify(1, command("git", "fetch")))
        .hasMessage(
            """
            E_ASSERTION_FAILED: expected exactly 1 call of
              git fetch
            but there were 2:
              call 1: git fetch  (stub, exit code 0)
              call 4: git fetch  (stub, exit code 0)""");
    assertThatThrownBy(
            () -> replay.verifyInOrder(command("git", "push", any()), command("curl", "push")))
        .hasMessage(
            """
            E_ASSERTION_FAILED: expected a call of
              curl push
            after
              call 3: git push origin master  (stub, exit code 0)
            but there was none. Up to that call there was 1:
              call 2: curl push  (stub, exit code 0)""");
  }

  @Test
  void aFailedVerificationShowsNeitherSidesSecret() {
    call("curl", "--password", PASSWORD).close();

    assertThatThrownBy(() -> replay.verify(command("curl", "--password", "Other-9-secret")))
        .hasMessageNotContainingAny(PASSWORD, "Other-9-secret")
        .hasMessageEndingWith("The first differs in a masked value.");
  }

  @Test
  void aSecretThatOneSideOfAVerificationGivesAwayIsMaskedOnTheOther() {
    call("docker", "login", "--password-stdin").send(PASSWORD + "\n").close();
    call("git", "use", "Other-9-secret").close();

    assertThatThrownBy(() -> replay.verify(command("docker", "run", PASSWORD)))
        .hasMessageContaining("docker run ***\n");
    assertThatThrownBy(() -> replay.verify(command("git", "--password", "Other-9-secret")))
        .hasMessageContaining("call 2: git use ***  (");
  }

  @Test
  void aLogWithoutAScopeMasksASecretInAllItsCalls() {
    try (Replay unnamed = tapes.offline().build()) {
      unnamed.stub(command("git", any()));
      new Tap(unnamed::open, Launch.of("git", "use", PASSWORD)).close();
      new Tap(unnamed::open, Launch.of("git", "--password", PASSWORD)).close();

      assertThat(unnamed.calls())
          .extracting(LoggedCall::commandLine)
          .containsExactly("git use ***", "git --password ***");
    }
  }

  @Test
  void aSecretThatAnUnrecordedProgramPrintedIsMaskedInTheLog() {
    try (Replay live = unrecordedPrograms().build()) {
      logInAndUseTheToken(live);

      assertThat(live.calls())
          .extracting(LoggedCall::toString)
          .containsExactly("login  (live, exit code 0)", "git use ***  (live, exit code 0)");
    }
  }

  @Test
  void aSecretThatAnUnrecordedProgramPrintedIsMaskedInTheNextMiss() {
    var messages = new CopyOnWriteArrayList<String>();
    try (Replay live =
        unrecordedPrograms().scope("live").log(event -> messages.add(event.message())).build()) {
      logInAndUseTheToken(live);
    }

    assertThat(String.join("\n", messages)).contains("git use ").doesNotContain(PASSWORD);
  }

  private ReplayBuilder unrecordedPrograms() {
    var programs = new FakePrograms();
    programs.install(
        "login", login -> login.print("access_token=" + PASSWORD + "\n" + "more\n".repeat(200)));
    programs.install("git", git -> git.print("used\n"));
    return new TapeFolder(folder, programs)
        .builder()
        .record(RecordMode.DISABLED)
        .fallback(FallbackMode.PROXY);
  }

  private static void logInAndUseTheToken(Replay replay) {
    for (Launch launch : List.of(Launch.of("login"), Launch.of("git", "use", PASSWORD))) {
      try (var call = new Tap(replay::open, launch.withPipes())) {
        call.awaitExit();
      }
    }
  }

  @Test
  void aStarThatWasMeantAsAWildcardIsPointedOut() {
    makeFourCalls();

    assertThatThrownBy(() -> replay.verify(command("git", "push", "*")))
        .hasMessageEndingWith("each * were CommandPattern.any(). A String matches only itself.");
    assertThatThrownBy(() -> replay.verify(command("git", "pull", any())))
        .hasMessageEndingWith("(stub, exit code 0)");
  }

  @Test
  void aLogWithoutAScopeSaysWhenItHasOverflowed() {
    try (Replay unnamed = tapes.offline().build()) {
      unnamed.stub(command("git"));
      for (int i = 0; i <= 1000; i++) {
        new Tap(unnamed::open, Launch.of("git")).close();
      }

      assertThatThrownBy(() -> unnamed.verify(0, command("hg"))).hasMessageContaining("openScope");
    }
  }
}
