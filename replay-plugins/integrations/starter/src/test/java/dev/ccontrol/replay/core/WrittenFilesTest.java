package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program did to files is on its tape, and a replay does the same without harm. */
class WrittenFilesTest {
  private FileFixture files;

  @BeforeEach
  void useAnEmptyFolder(@TempDir Path temporary) throws IOException {
    files = new FileFixture(temporary);
  }

  private void prepare() throws IOException {
    for (String name :
        List.of(
            "stale",
            "edited",
            "to-folder",
            "to-file/inner",
            "to-file/__pycache__/a.pyc",
            "moved/deep/file",
            "script")) {
      files.write(name, name + "\n");
    }
    Files.createSymbolicLink(files.work.resolve("old-link"), Path.of("stale"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mkdir -p out/bin empty; echo 'echo hi' >out/bin/app; chmod +x out/bin/app; ln -s out/bin/app latest",
        "printf '\\000\\377\\001' >binary; printf 'caf\\351' >latin1; printf 'a\\r\\nb' >crlf; : >empty",
        "rm stale old-link; echo more >>edited; mv moved there; chmod +x script",
        "rm to-folder; mkdir to-folder; echo x >to-folder/x; rm -r to-file; echo x >to-file",
        "rm old-link; mkdir old-link; echo x >old-link/x; rm -r moved; ln -s ../.. moved",
        "umask 077; mkdir private; echo x >private/x",
        "umask 027; mkdir d; echo x >d/x; chmod 600 edited; chmod 444 script; chmod 700 moved",
        "mkdir -p new/test-results; echo x >new/test-results/r.xml; mv to-file there",
        "echo '{{cwd}} {{secret:1}}' >'{{home}}'; echo x >'a b\nc'; pwd >where; ln -s $PWD/where absolute"
      })
  void aReplayLeavesTheTreeThatTheProgramLeft(String script) throws IOException {
    prepare();
    files.record(files.sh(script));
    Map<String, String> recorded = files.tree();
    files.replay(files.sh(script));
    assertThat(files.tree()).as("in the same folder").isEqualTo(recorded);

    files.startClean();
    prepare();
    assertThat(files.tree()).isNotEqualTo(recorded);
    files.replay(files.sh(script));
    assertThat(files.tree()).isEqualTo(recorded);
  }

  @Test
  void pathsInATextFollowTheWorkingFolder() throws IOException {
    files.work = Files.createTempDirectory(files.root, "tmp");
    files.record(files.sh("pwd >where"));
    files.work = Files.createTempDirectory(files.root, "tmp");
    files.replay(files.sh("pwd >where"));
    assertThat(files.work.resolve("where")).hasContent(files.work.toString());
  }

  @Test
  void outsideTheWorkingFolderOnlyNamedPathsAndTheirNamesakesAreWatched() throws IOException {
    files.record(
        files
            .sh(
                "echo x >$1; echo x >$1.pub; echo x >$1s; mkdir -p ${2#*=}; echo x >$OUT; echo x >../other",
                "../key",
                "--dir=../a/b")
            .withEnv("OUT", "../by-variable"));
    assertThat(files.kept().stream().map(path -> path.substring(path.lastIndexOf("run0/") + 5)))
        .containsExactly("a/b", "by-variable", "key", "key.pub");
  }

  @Test
  void aPathInTheInputIsWatched() throws IOException {
    Path target = files.root.resolve("export.csv");
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      try (Replay replay = builder.build();
          Session session = replay.spawn(files.sh("read _ path; echo 1,2 >$path"))) {
        session.sendLine(".output " + target);
        session.expectEof();
      }
      assertThat(target).hasContent("1,2");
      Files.delete(target);
    }
  }

  @Test
  void whatMktempMakesIsMadeAnew() throws IOException {
    Launch launch = files.sh("d=$(mktemp -d); echo x >$d/inner; echo $d");
    Path recorded = Path.of(files.record(launch).strip());
    Path replayed = Path.of(files.replay(launch).strip());
    assertThat(replayed).isNotEqualTo(recorded);
    for (Path folder : List.of(recorded, replayed)) {
      assertThat(folder.resolve("inner")).hasContent("x");
      Files.delete(folder.resolve("inner"));
      Files.delete(folder);
    }
  }

  @Test
  void aGitFolderIsReplayedEmpty() throws IOException {
    Launch launch = files.sh(Prerequisites.program("git") + " init -q repo; echo x >repo/file");
    files.record(launch);
    files.replay(launch);
    assertThat(files.work.resolve("repo/.git/HEAD")).exists();
    files.startClean();
    files.replay(launch);
    assertThat(files.tree()).containsOnlyKeys("repo", "repo/.git", "repo/file");
  }

  @Test
  void recordingTheSameEffectsAgainLeavesTheTapeUntouched() throws IOException {
    Launch launch =
        files.sh("mkdir -p out $2; echo v1 >$1; ln -sf x link", "out/version", "empty/folder");
    files.record(launch);
    String first = files.tapes.onlyText();
    files.record(launch);
    assertThat(files.tapes.onlyText()).as("over its own output").isEqualTo(first);
    files.startClean();
    files.record(launch);
    assertThat(files.tapes.onlyText()).isEqualTo(first);
  }

  @Test
  void aProgramThatStopsMakingAFolderThatItNamesReplacesItsTape() throws IOException {
    Launch launch = files.sh(". ../source", "out");
    Files.writeString(files.work.resolveSibling("source"), "mkdir -p $1");
    files.record(launch);
    assertThat(files.tapes.onlyText()).contains("path: \"out\"");

    Files.writeString(files.work.resolveSibling("source"), ":");
    files.startClean();
    files.record(launch);
    assertThat(files.tapes.onlyText()).doesNotContain("path: \"out\"");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aRecordingReadsANamedFileOnce() throws IOException {
    int size = 1 << 20;
    Files.write(files.work.resolve("small"), new byte[1]);
    files.record(files.sh(":", "small")); // This loads the classes, which is reading too.
    Files.write(files.work.resolve("large"), new byte[size]);

    long before = bytesRead();
    files.record(files.sh(":", "large"));

    assertThat(bytesRead() - before).isBetween((long) size, 2L * size - 1);
  }

  private static long bytesRead() throws IOException {
    return Long.parseLong(
        Files.readAllLines(Path.of("/proc/thread-self/io")).get(0).replace("rchar: ", ""));
  }

  @Test
  void otherEffectsReplaceTheTapeAndTheSummaryNamesThem() throws IOException {
    Launch launch = files.sh("cp ../source $1", "copy");
    for (String text : List.of("one", "two")) {
      Files.writeString(files.work.resolveSibling("source"), text);
      files.record(launch);
      assertThat(files.tapes.onlyText()).contains("text: \"" + text + "\"");
    }
    assertThat(files.tapes.logged("summary"))
        .hasSize(2)
        .allMatch(text -> text.contains("files: copy"));
  }

  @ParameterizedTest
  @CsvSource({
    "made, is here and is not",
    "edited, has changed",
    "stale, has changed",
    "moved/mine, holds \"mine\""
  })
  void aFileOfTheUsersIsAMissAndNothingIsWritten(String name, String reason) throws IOException {
    Launch launch = files.sh("echo x >also; echo x >made; echo x >>edited; rm -r stale moved");
    prepare();
    files.record(launch);
    files.startClean();
    prepare();
    files.write(name, "EDITED\n");
    Map<String, String> before = files.tree();
    assertThatThrownBy(() -> files.replay(launch))
        .isInstanceOf(TapeMissException.class)
        .hasMessageContainingAll(name.replace("/mine", ""), reason);
    assertThat(files.tree()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{path: '../escaped', text: 'x'}",
        "{path: 'a/../../escaped', text: 'x'}",
        "{path: '{{cwd}}/../escaped', text: 'x'}",
        "{path: 'ROOT/escaped', text: 'x'}",
        "{path: '{{home}}/escaped-from-a-test', text: 'x'}",
        "{path: 'out', link: 'ROOT'}, {path: 'out/escaped', text: 'x'}",
        "{path: 'there/escaped', text: 'x'}",
        "{path: '{{cwd}}/there/escaped', text: 'x'}",
        "{path: 'there/victim', before: {digest: 'credential'}, removed: true}",
        "{path: '.git/hooks/pre-commit', text: 'x'}",
        "{path: 'sub/.GIT/config', text: 'x'}",
        "{path: 'sub/.git', link: 'ROOT'}",
        "{path: 'sub/.git', text: 'gitdir: ROOT'}"
      })
  void anEditedTapeWritesNothingOutside(String entries) throws IOException {
    Files.createSymbolicLink(files.work.resolve("there"), files.root);
    Path victim = Files.writeString(files.root.resolve("victim"), "mine");
    files.tapes.write(
        "sh/edited.json5",
        "{formatVersion: 2, meta: {program: 'sh', args: ['-c', '', 'sh']}, exchanges: [{files: [{path: 'fine', text: 'x'}, "
            + entries.replace("ROOT", files.root.toString())
            + "], exit: {code: 0}}]}");
    assertThatThrownBy(() -> files.replay(files.sh("")))
        .isInstanceOf(TapeMissException.class)
        .hasMessageContaining("none was written");
    assertThat(files.tree()).containsOnlyKeys("there");
    assertThat(files.root.resolve("escaped")).doesNotExist();
    assertThat(files.work.resolveSibling("escaped")).doesNotExist();
    assertThat(victim).exists();
  }

  @Test
  void anAddedPathIsWrittenOnlyIfItIsAddedAgain() throws IOException {
    Path extra = files.work.resolveSibling("extra");
    Launch launch = files.sh("mkdir ../extra; echo x >../extra/file");
    FileFixture.run(files.tapes.builder().watchPath(extra), launch);
    Files.move(extra, files.root.resolve("moved-away"));
    assertThatThrownBy(() -> files.replay(launch)).hasMessageContaining("--watch");
    FileFixture.run(files.tapes.offline().watchPath(extra), launch);
    assertThat(extra.resolve("file")).hasContent("x");
  }

  @Test
  void ignoredFilesAreNeitherRecordedNorWritten() throws IOException {
    Launch launch =
        files.sh("mkdir -p a/cache b; for f in a/x.log a/cache/y b/z kept; do echo x >$f; done");
    FileFixture.run(files.tapes.builder().ignoreFiles("*.log", "a/cache"), launch);
    assertThat(files.kept()).containsExactly("a", "b/z", "kept");
    files.startClean();
    FileFixture.run(files.tapes.offline().ignoreFiles("b"), launch);
    assertThat(files.tree()).containsOnlyKeys("a", "kept");
  }

  @Test
  void aScopeCanBeRunAgainInTheFolderThatItLeft() throws IOException {
    Launch count = files.sh("echo x >>$1; wc -l <$1", "count");
    FileFixture.run(files.tapes.builder().scope("s"), count, count);
    try (Replay replay = files.tapes.offline().scope("s").build()) {
      assertThat(FileFixture.run(replay, count)).contains("1");
      assertThat(files.work.resolve("count")).hasContent("x\n");
      assertThat(FileFixture.run(replay, count)).contains("2");
    }
  }

  @Test
  void aCallerThatKeepsANamedFileOpenSeesWhatWasWritten() throws IOException {
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      files.startClean();
      try (var open = new RandomAccessFile(files.write("named", "").toFile(), "rw")) {
        FileFixture.run(builder, files.sh("echo filled >$1", "named"));
        assertThat(open.readLine()).isEqualTo("filled");
      }
    }
  }

  @Test
  void aFileThatTheProgramReplacedKeepsItsOldContentUnderOtherNames() throws IOException {
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      files.startClean();
      Path backup = Files.createLink(files.work.resolve("backup"), files.write("conf", "old"));
      FileFixture.run(
          builder.ignoreFiles("backup"), files.sh("echo new >next; mv next $1", "conf"));
      assertThat(files.work.resolve("conf")).hasContent("new");
      assertThat(backup).hasContent("old");
    }
  }

  @Test
  void touchAndChmodAreReplayedOnAFileThatStaysTheSame() throws IOException {
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      files.startClean();
      Path stamp = Files.setLastModifiedTime(files.write("stamp", ""), FileTime.fromMillis(0));
      files.write("app.env", "DB_PASSWORD=Xq7-vault-Lm29pw");
      Files.setAttribute(files.write("shown", "x"), "unix:mode", 0600);
      FileFixture.run(builder, files.sh("touch stamp; chmod 600 app.env; chmod 644 shown"));
      assertThat(Files.getLastModifiedTime(stamp).toMillis()).isPositive();
      assertThat(files.tree())
          .containsEntry("app.env", "rw------- DB_PASSWORD=Xq7-vault-Lm29pw")
          .containsEntry("shown", "rw-r--r-- x");
    }
  }

  @Test
  void aTestRunnersFolderCountsOnlyIfTheCallNamesIt() throws IOException {
    files.write("surefire-reports/old", "");
    files.record(
        files.sh("echo x >surefire-reports/a; mkdir test-results; echo x >$1", "test-results/b"));
    assertThat(files.kept()).containsExactly("test-results/b");
  }

  @Test
  void moreThanTheLimitRefusesTheTape() throws IOException {
    Launch launch = files.sh("dd if=/dev/zero of=big bs=1 count=1 seek=33554432 2>/dev/null");
    assertThatThrownBy(() -> files.record(launch))
        .hasMessageContainingAll("E_IO", "big", "32 MiB", "--ignore-files");
    assertThat(files.tapes.files()).isEmpty();
  }

  @Test
  void inALargeTreeAFileThatWasNotReadAheadIsNeverOverwritten() throws IOException {
    files.write("big/oldest/file", "old\n");
    files.write("small/file", "old\n");
    for (int i = 0; i < 5100; i++) {
      files.write("big/" + i / 100 + "/" + i, "x");
    }
    files.record(files.sh("echo new >small/file"));
    files.write("small/file", "old\n");
    files.replay(files.sh("echo new >small/file"));
    assertThat(files.tapes.logged("unread")).isEmpty();

    Launch launch = files.sh("echo new >big/oldest/file");
    files.record(launch);
    assertThat(files.tapes.logged("unread")).singleElement().asString().contains("big/oldest/file");
    files.write("big/oldest/file", "odd\n");
    assertThatThrownBy(() -> files.replay(launch))
        .hasMessageContainingAll("big/oldest/file", "--watch");

    FileFixture.run(
        files.tapes.builder().record(RecordMode.OVERWRITE).watchPath(files.work.resolve("big")),
        launch);
    files.write("big/oldest/file", "odd\n");
    files.replay(launch);
    assertThat(files.work.resolve("big/oldest/file")).hasContent("new");
  }

  @Test
  void aFolderThatIsMovedBetweenCallsIsStillFollowed() throws IOException {
    files.write("a/b/file", "x");
    files.record(files.sh("true"));
    Files.move(files.work.resolve("a"), files.work.resolve("c"));
    files.write("a/b/other", "x");
    files.record(files.sh("echo x >a/b/one; echo x >c/b/two"));
    assertThat(files.kept()).containsExactly("a/b/one", "c/b/two");
  }
}
