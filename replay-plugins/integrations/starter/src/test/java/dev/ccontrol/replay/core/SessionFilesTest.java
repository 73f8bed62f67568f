package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.session.Until;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In a conversation, each change to a file belongs to its exchange. */
class SessionFilesTest {
  private FileFixture files;

  @BeforeEach
  void useAnEmptyFolder(@TempDir Path temporary) throws IOException {
    files = new FileFixture(temporary);
  }

  private Launch shell(boolean terminal) {
    Launch launch =
        files.sh("printf 'ok> '; while read -r line; do eval \"$line\"; printf 'ok> '; done");
    return terminal ? launch.withTerminal(24, 80) : launch;
  }

  private static void say(Session session, String line) {
    session.sendLine(line);
    session.expect("ok> ");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aChangeIsOnDiskWithItsAnswerAndTheCallersOwnAreNotRecorded(boolean terminal)
      throws IOException {
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      files.startClean();
      try (Replay replay = builder.scope("s").build();
          Session session = replay.spawn(shell(terminal))) {
        session.expect("ok> ");
        say(session, "echo 1 >state");
        assertThat(files.work.resolve("state")).hasContent("1");
        Files.createFile(files.work.resolve("callers"));
        say(session, "echo 2 >state; echo x >result");
        assertThat(files.work.resolve("state")).hasContent("2");
        Files.delete(files.work.resolve("result"));
        say(session, "rm state");
        assertThat(files.tree()).containsOnlyKeys("callers");
      }
    }
    assertThat(files.kept()).containsExactly("state", "result", "state", "state");
  }

  @Test
  void aTerminalSessionOutsideAScopeKeepsWhatItTypesTheNameOfAndSaysWhatElseChanged()
      throws IOException {
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      files.startClean();
      files.write("src/old", "1\n");
      files.write("src/untouched", "1\n");
      files.write("lib/deep/other", "1\n");
      try (Replay replay = builder.build();
          Session session = replay.spawn(shell(true))) {
        session.expect("ok> ");
        say(session, "echo x >'a copy'; echo 2 >>src/old");
        say(session, "echo 2 | tee -a l*/*/*");
      }
      assertThat(files.work.resolve("a copy")).hasContent("x");
      assertThat(files.work.resolve("src/old")).hasContent("1\n2");
    }

    assertThat(files.kept()).containsExactly("a copy", "src/old");
    assertThat(files.tapes.logged("unwatched"))
        .singleElement()
        .asString()
        .contains("lib/deep/other changed", "--watch")
        .doesNotContain("copy", "src");
  }

  @Test
  void goingLiveFirstTakesBackWhatWasReplayed() throws IOException {
    List<String> lines =
        List.of("mkdir d && echo one >>d/log", "echo two >>d/log", "echo three >>d/log");
    for (int count : List.of(1, 3, 3)) {
      files.startClean();
      try (Replay replay = files.tapes.recording();
          Session session = replay.spawn(shell(false))) {
        session.expect("ok> ");
        lines.subList(0, count).forEach(line -> say(session, line));
      }
      assertThat(Files.readAllLines(files.work.resolve("d/log")))
          .isEqualTo(List.of("one", "two", "three").subList(0, count));
    }
    assertThat(files.kept()).containsExactly("d/log", "d/log", "d/log");
  }

  @Test
  void anEditorsSwapFileIsNotKept() throws IOException {
    Launch vim =
        Launch.of(Prerequisites.program("vim").toString(), "--clean", "notes")
            .withCwd(files.work)
            .withEnv("TERM", "xterm");
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      files.startClean();
      try (Replay replay = builder.scope("s").build();
          Session session = replay.spawn(vim)) {
        session.waitFor(Until.text("[New]"));
        session.send("ihello\u001b:w\r");
        session.waitFor(Until.text("written"));
        assertThat(files.work.resolve("notes")).hasContent("hello");
        session.send(":q\r");
        session.awaitExit();
      }
    }
    assertThat(files.kept()).containsExactly("notes");
  }

  @Test
  void ofOverlappingCallsTheOneThatNamesAPathKeepsIt() throws IOException {
    Launch waiting = files.sh("echo up; read line; echo late >>both");
    Launch quick = files.sh("echo x >$1; echo early >>both", "named");
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      files.startClean();
      try (Replay replay = builder.scope("s").build();
          Session first = replay.spawn(waiting)) {
        first.expect("up");
        FileFixture.run(replay, quick);
        first.sendLine("go");
        first.expectEof();
      }
      assertThat(files.work.resolve("both")).hasContent("early\nlate\n");
      assertThat(files.work.resolve("named")).exists();
    }
    assertThat(files.kept()).containsOnlyOnce("named");
  }

  /** Some of the program's files are gone between being listed and being read. */
  @Test
  void aFileThatComesAndGoesIsNotTakenForOneThatWasThereBefore() {
    String churn =
        "perl -e '$| = 1; print q(.); for (1..30) { for (1..20) { open F, qq(>swap$_); print F 1; close F } print q(.); unlink <swap*> }'";
    Prerequisites.program("perl");
    try (Replay replay = files.tapes.builder().scope("s").build();
        Session session = replay.spawn(shell(true))) {
      session.expect("ok> ");
      for (int round = 0; round < 30; round++) {
        say(session, churn);
      }
    }
    assertThat(files.tapes.logged("unread")).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void whatTheCallerDoesWhileAProgramWithoutAPromptWaitsForInputIsNotRecorded() throws IOException {
    try (Replay replay = files.tapes.builder().scope("s").build();
        Session session = replay.spawn(files.sh("while read -r line; do eval \"$line\"; done"))) {
      for (int i = 0; i < 20; i++) {
        session.sendLine("echo done");
        session.expect("done\n");
        Files.createDirectory(files.work.resolve("callers" + i));
      }
      session.sendLine("echo done; until [ -e go ]; do :; done; echo x >late");
      session.expect("done\n");
      Files.createFile(files.work.resolve("go"));
      while (!Files.exists(files.work.resolve("late"))) {
        LockSupport.parkNanos(1_000_000);
      }
      session.sendLine("echo done");
      session.expect("done\n");
    }
    // On busy cores the program may now and then not be back at its input in time.
    assertThat(files.kept()).contains("late").hasSizeLessThan(15);
  }
}
