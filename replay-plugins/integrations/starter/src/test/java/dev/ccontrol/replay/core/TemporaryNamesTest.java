package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paths in the temporary folder differ on every run, and still replay. */
class TemporaryNamesTest {
  @TempDir Path temporary;
  private TapeFolder tapes;

  /** The TMPDIR of the calls; each run has another. */
  private Path root;

  private int runs;

  @BeforeEach
  void useAnEmptyFolder() throws IOException {
    temporary = temporary.toRealPath();
    tapes = new TapeFolder(temporary);
  }

  private Replay begin(ReplayBuilder builder) throws IOException {
    root = Files.createDirectory(temporary.resolve("root" + ++runs));
    return builder.scope("s").build();
  }

  private Replay recording() throws IOException {
    return begin(tapes.builder().record(RecordMode.OVERWRITE));
  }

  private Replay replaying() throws IOException {
    return begin(tapes.offline());
  }

  private Launch sh(String script, Object... args) {
    var all = new ArrayList<>(List.of("-c", script, "sh"));
    Stream.of(args).map(Object::toString).forEach(all::add);
    return Launch.of("sh", all)
        .withPipes()
        .withBaseEnv(Map.of("PATH", "/usr/bin:/bin", "TMPDIR", root.toString()));
  }

  private static String run(Replay replay, Launch launch) {
    try (Session session = replay.spawn(launch)) {
      session.sendEof();
      return session.expectEof().text().strip();
    }
  }

  private String run(Replay replay, String script, Object... args) {
    return run(replay, sh(script, args));
  }

  private String echo(Replay replay, Object... args) {
    return run(replay, "echo \"$@\"", args);
  }

  private static Path folder(Path path, String permissions) throws IOException {
    return Files.setPosixFilePermissions(
        Files.createDirectories(path), PosixFilePermissions.fromString(permissions));
  }

  private Map<Path, String> stored() throws IOException {
    var texts = new TreeMap<Path, String>();
    for (Path file : tapes.files()) {
      texts.put(file, Files.readString(file));
    }
    return texts;
  }

  @ParameterizedTest
  @CsvSource({
    "tmp.Ab3dE9xYz1, tmp.qqqqqqqqqq",
    "tmp.Ab3dE9xYz1.json, tmp.0123456789.json",
    "tmpa_b1c2d3.tar.gz, tmp99x_aaaa.tar.gz",
    "build.k3x9, build.Q7xp",
    "job.4711, job.98",
    "one/sub/file.txt, two/sub/file.txt"
  })
  void anotherNameReplaysAndIsShown(String recorded, String replayed) throws IOException {
    try (Replay replay = recording()) {
      echo(replay, "--out=" + root.resolve(recorded));
    }
    try (Replay replay = replaying()) {
      assertThat(echo(replay, "--out=" + root.resolve(replayed)))
          .isEqualTo("--out=" + root.resolve(replayed));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "tmp.Ab3dE9xYz1.json, tmp.Ab3dE9xYz1.yaml",
    "tmp.Ab3dE9xYz1, tmp.Ab3dE9xYz1.json",
    "tmp.Ab3dE9xYz1.custom, tmp.Ab3dE9xYz1.other",
    "data.sqlite, data.parquet",
    "one/a.txt, one/b.txt",
    "one/a.txt, one/sub/a.txt",
    "one, one/file",
    "one, /srv/one"
  })
  void anotherExtensionOrPathBelowIsAMiss(String recorded, String replayed) throws IOException {
    try (Replay replay = recording()) {
      echo(replay, root.resolve(recorded));
    }
    try (Replay replay = replaying()) {
      assertThatThrownBy(() -> echo(replay, root.resolve(replayed)))
          .isInstanceOf(TapeMissException.class);
    }
  }

  @Test
  void aNameAndAVariableBelongToEachOther() throws IOException {
    try (Replay replay = recording()) {
      echo(replay, root.resolve("a"), root.resolve("b"));
      echo(replay, "again", root.resolve("a"));
    }
    try (Replay replay = replaying()) {
      assertThatThrownBy(() -> echo(replay, root.resolve("x"), root.resolve("x")))
          .hasMessageContaining("/x is already {{tmp:");
      echo(replay, root.resolve("x"), root.resolve("y"));
      assertThatThrownBy(() -> echo(replay, "again", root.resolve("y")))
          .hasMessageContaining("is " + root.resolve("x") + " in this run");
      assertThatThrownBy(() -> echo(replay, "again", root.resolve("z")))
          .isInstanceOf(TapeMissException.class);
      assertThat(echo(replay, "again", root.resolve("x"))).isEqualTo("again " + root.resolve("x"));
    }
  }

  @Test
  void callsThatDifferOnlyInTheirNamesKeepTheirOrder() throws IOException {
    String count = "echo >>\"$TMPDIR/../count\"; wc -l <\"$TMPDIR/../count\"";
    try (Replay replay = recording()) {
      Stream.of("c", "b", "c", "a").forEach(name -> run(replay, count, root.resolve(name)));
    }
    Files.delete(temporary.resolve("count"));
    try (Replay replay = replaying()) {
      assertThat(
              Stream.of("x", "y", "x", "z")
                  .map(name -> run(replay, count, root.resolve(name)))
                  .toList())
          .containsExactly("1", "2", "3", "4");
    }
  }

  @Test
  void callsThatRanSideBySideMaySwapTheirNames() throws IOException {
    try (Replay replay = recording();
        Session a = replay.spawn(sh("cat", root.resolve("a")));
        Session b = replay.spawn(sh("cat", root.resolve("b")))) {
      for (Session each : List.of(a, b)) {
        each.sendEof();
        each.expectEof();
      }
      echo(replay, "first", root.resolve("a"));
      echo(replay, "second", root.resolve("b"));
    }
    try (Replay replay = replaying()) {
      run(replay, "cat", root.resolve("x"));
      run(replay, "cat", root.resolve("y"));
      assertThat(echo(replay, "first", root.resolve("y"))).endsWith("/y");
      assertThatThrownBy(() -> echo(replay, "second", root.resolve("y")))
          .isInstanceOf(TapeMissException.class);
      assertThat(echo(replay, "second", root.resolve("x"))).endsWith("/x");
    }
  }

  @Test
  void privateFoldersVaryInNameAndDepthAndOthersDoNot() throws IOException {
    try (Replay replay = recording()) {
      echo(
          replay, folder(root.resolve("pytest-of-ann/pytest-3/test_a0"), "rwx------").resolve("f"));
    }
    try (Replay replay = replaying()) {
      Path open = folder(root.resolve("pytest-of-bob/pytest-9/open"), "rwxr-xr-x");
      assertThatThrownBy(() -> echo(replay, open.resolve("f")))
          .isInstanceOf(TapeMissException.class);
      Path file =
          folder(root.resolve("pytest-of-bob/pytest-9/popen-gw1/test_a1"), "rwx------")
              .resolve("f");
      assertThat(echo(replay, file)).isEqualTo(file.toString());
    }
  }

  @Test
  void theFolderAroundAGivenNameFollowsIt() throws IOException {
    for (int run = 0; run < 2; run++) {
      try (Replay replay = run == 0 ? recording() : replaying()) {
        Path outer = Files.createTempDirectory(root, "outer");
        Path inner =
            Files.createTempDirectory(Files.createDirectory(outer.resolve("sub")), "inner");
        assertThat(run(replay, "echo ${1%/sub/*}", inner)).isEqualTo(outer.toString());
      }
    }
  }

  @Test
  void namesAreBoundByTheWorkingFolderVariablesAndInput() throws IOException {
    for (int run = 0; run < 2; run++) {
      try (Replay replay = run == 0 ? recording() : replaying()) {
        Path cwd = Files.createTempDirectory(root, "in ");
        Path set = root.resolve("set" + run);
        Path typed = root.resolve("tmp.Typed0000" + run);
        Launch launch =
            sh("read f; echo \"$PWD $OUT $f-wal ${f##*/}\"")
                .withCwd(cwd)
                .withEnv(Map.of("OUT", set.toString()));
        try (Session session = replay.spawn(launch)) {
          session.sendLine(typed.toString());
          assertThat(session.expectEof().text())
              .isEqualTo(cwd + " " + set + " " + typed + "-wal " + typed.getFileName() + "\n");
        }
        assertThat(echo(replay, cwd)).isEqualTo(cwd.toString());
      }
    }
  }

  @Test
  void aNameThatTheProgramMadeUpIsMadeUpAfreshAndAcceptedBack() throws IOException {
    var names = new HashSet<Path>();
    for (int run = 0; run < 3; run++) {
      try (Replay replay = run == 0 ? recording() : replaying()) {
        Path made = Path.of(run(replay, "mktemp --suffix .csv -t job.Q7XXXXXX"));
        assertThat(made).hasParentRaw(root);
        assertThat(made.getFileName().toString()).matches("job\\.\\w{8}\\.csv");
        assertThat(names.add(made.getFileName())).isTrue();
        if (run == 2) {
          assertThatThrownBy(() -> echo(replay, root.resolve("other.csv")))
              .isInstanceOf(TapeMissException.class);
        }
        assertThat(echo(replay, made)).isEqualTo(made.toString());
      }
    }
  }

  @Test
  void aPathThatTheProgramOnlyMentionsReplaysAsItWas() throws IOException {
    String script = "printf '/%s/mysql.sock /%s/tmp.Ab3dE9xYz1' tmp tmp";
    for (int run = 0; run < 2; run++) {
      try (Replay replay = run == 0 ? recording() : replaying()) {
        assertThat(run(replay, script)).isEqualTo("/tmp/mysql.sock /tmp/tmp.Ab3dE9xYz1");
      }
    }
  }

  @Test
  void aNameInAnInheritedVariableIsTakenFromIt() throws IOException {
    for (int run = 0; run < 2; run++) {
      try (Replay replay = run == 0 ? recording() : replaying()) {
        String work = root + "/work" + run;
        Launch launch =
            sh("echo $WORK/log $TMPDIR")
                .withBaseEnv(Map.of("WORK", work, "TMPDIR", root.toString()));
        assertThat(run(replay, launch)).isEqualTo(work + "/log " + root);
      }
    }
  }

  @Test
  void javasTemporaryFilesReplayForAProcessOutsideAScope() throws Exception {
    for (int run = 0; run < 2; run++) {
      Path file = Files.writeString(Files.createTempFile("report", ".txt"), "abc");
      try (Replay replay = (run == 0 ? tapes.builder() : tapes.offline()).build()) {
        Process wc = replay.start(new ProcessBuilder("wc", "-c", file.toString()));
        assertThat(wc.inputReader().readLine()).isEqualTo("3 " + file);
        assertThat(wc.waitFor()).isZero();
      } finally {
        Files.delete(file);
      }
    }
  }

  @Test
  void aNameInAGivenFileIsTakenFromIt() throws IOException {
    for (int run = 0; run < 2; run++) {
      try (Replay replay = run == 0 ? recording() : replaying()) {
        Path unused = Files.createTempDirectory(root, "unused");
        Path out = Files.createTempDirectory(root, "out");
        Path settings =
            Files.writeString(root.resolve("settings"), "a=" + unused + "\nout=" + out + "\n");
        assertThat(run(replay, ". \"$1\"; echo $out; echo made >$out/f", settings))
            .isEqualTo(out.toString());
        assertThat(out.resolve("f")).hasContent("made");
        assertThat(echo(replay, out)).isEqualTo(out.toString());
      }
    }
  }

  @Test
  void aRelativePathMayLeadIntoAnotherName() throws IOException {
    for (int run = 0; run < 2; run++) {
      try (Replay replay = run == 0 ? recording() : replaying()) {
        Path outer = Files.createTempDirectory(root, "outer");
        Path cwd = Files.createTempDirectory(outer, "cwd");
        Path beside = Files.createTempDirectory(outer, "beside");
        run(
            replay,
            sh("echo a >$1; echo b >$2", "../a", "../" + beside.getFileName() + "/b").withCwd(cwd));
        assertThat(outer.resolve("a")).hasContent("a");
        assertThat(beside.resolve("b")).hasContent("b");
      }
    }
  }

  @Test
  void aNameIsTheSameThroughALinkedTemporaryFolder() throws IOException {
    for (int run = 0; run < 2; run++) {
      try (Replay replay = run == 0 ? recording() : replaying()) {
        Path real = Files.createTempDirectory(root, "t");
        root = Files.createSymbolicLink(temporary.resolve("link" + run), root);
        Path linked = root.resolve(real.getFileName());
        assertThat(run(replay, sh("pwd -P").withCwd(linked))).isEqualTo(real.toString());
        assertThat(run(replay, "echo $1; cd $1; pwd -P", linked)).isEqualTo(linked + "\n" + real);
      }
    }
  }

  @Test
  void recordingAgainWithOtherNamesLeavesTheTapesUntouched() throws IOException {
    var versions = new ArrayList<Map<Path, String>>();
    for (int run = 0; run < 2; run++) {
      try (Replay replay = recording()) {
        Path given = Files.createTempDirectory(root, "given");
        String made = run(replay, "mktemp -d -p \"$1\"", given);
        run(replay, sh("pwd; basename \"$1\"; mktemp -u", made).withCwd(given));
      }
      versions.add(stored());
    }
    assertThat(versions.get(1)).hasSize(2).isEqualTo(versions.get(0));
  }

  @Test
  void aTapeOfFormatOneHasNoVariablesAndGivesWayToANewRecording() throws IOException {
    root = temporary;
    Path old =
        tapes.write(
            "echo/old.json5",
            """
        { formatVersion: 1, meta: { program: "echo", args: ["/tmp/fixed"], env: {}, cwd: ".", kind: "pipes" },
          exchanges: [{ output: { chunks: [{ dataText: "{{tmp:1}} {{tmpdir}}" }] }, exit: { code: 0 } }] }
        """);
    Launch fixed = Launch.of("echo", "/tmp/fixed").withPipes();
    try (Replay replay = tapes.offline().build()) {
      assertThat(run(replay, fixed)).isEqualTo("{{tmp:1}} {{tmpdir}}");
      assertThatThrownBy(() -> run(replay, Launch.of("echo", "/tmp/other").withPipes()))
          .isInstanceOf(TapeMissException.class);
    }
    try (Replay replay = tapes.builder().record(RecordMode.OVERWRITE).build()) {
      run(replay, fixed);
    }
    assertThat(tapes.onlyFile()).isEqualTo(old).content().doesNotContain("/tmp/fixed");
  }
}
