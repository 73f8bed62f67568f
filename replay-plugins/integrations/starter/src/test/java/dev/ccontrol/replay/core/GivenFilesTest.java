package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.launch.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call is matched on the files that it is given. */
class GivenFilesTest {
  private FileFixture files;

  @BeforeEach
  void useAnEmptyFolder(@TempDir Path temporary) throws IOException {
    files = new FileFixture(temporary);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "q.sql",
        "--file=q.sql",
        "@q.sql",
        "data=@q.sql",
        "-fq.sql",
        "./sub/../q.sql",
        "link",
        ".read WORK/q.sql",
        ".read q.sql",
        "\\i 'q.sql'",
        "-flink"
      })
  void oneEditedByteIsAMissThatNamesTheFile(String argument) throws IOException {
    files.write("q.sql", "select 1;\n");
    files.write("sub/unnamed", "a");
    Files.createSymbolicLink(files.work.resolve("link"), Path.of("q.sql"));
    Launch launch = files.sh("cat q.sql", argument.replace("WORK", files.work.toString()));
    files.record(launch);
    files.write("sub/unnamed", "b");
    assertThat(files.replay(launch)).isEqualTo("select 1;\n");

    files.write("q.sql", "select 2;\n");
    assertThatThrownBy(() -> files.replay(launch))
        .isInstanceOf(TapeMissException.class)
        .hasMessageContaining("q.sql has changed");
    assertThat(FileFixture.run(files.tapes.offline().ignoreFiles("*.sql"), launch))
        .isEqualTo("select 1;\n");
  }

  @Test
  void eachStateOfAFileHasItsOwnTape() throws IOException {
    Launch launch = files.sh("cat $IN 2>/dev/null || echo none").withEnv("IN", "in");
    files.record(launch);
    files.write("in", "one");
    assertThatThrownBy(() -> files.replay(launch)).hasMessageContaining("in was not there");
    files.record(launch);
    Files.write(files.work.resolve("in"), new byte[] {'t', 0});
    files.record(launch);

    assertThat(files.replay(launch)).startsWith("t");
    files.write("in", "one");
    assertThat(files.replay(launch)).isEqualTo("one");
    files.startClean();
    assertThat(files.replay(launch)).isEqualTo("none\n");
  }

  @Test
  void aMissingSourceIsAMissAlthoughTheProgramRemovesIt() throws IOException {
    files.write("a", "x");
    Launch move = files.sh("mv $1 $2", "a", "b");
    files.record(move);
    files.startClean();
    assertThatThrownBy(() -> files.replay(move)).hasMessageContaining("a is missing");
  }

  @Test
  void patternsAddTheFilesThatAProgramFindsByItself() throws IOException {
    files.write("main.tf", "a");
    files.write("mod/deep/x.tf", "a");
    files.write("notes", "a");
    Launch launch = files.sh("echo planned");
    FileFixture.run(files.tapes.builder().matchFiles("**/*.tf"), launch);
    files.write("notes", "b");
    assertThat(FileFixture.run(files.tapes.offline().matchFiles("**/*.tf"), launch))
        .isEqualTo("planned\n");
    files.write("main.tf", "b");
    files.write("new.tf", "b");
    Files.delete(files.work.resolve("mod/deep/x.tf"));
    assertThatThrownBy(() -> FileFixture.run(files.tapes.offline().matchFiles("**/*.tf"), launch))
        .hasMessageContainingAll(
            "main.tf has changed", "new.tf was not there", "mod/deep/x.tf is missing");
  }

  @Test
  void foldersAndTemporaryNamesInATextDoNotCountAndOtherPathsDo() throws IOException {
    for (ReplayBuilder builder : List.of(files.tapes.builder(), files.tapes.offline())) {
      files.work = Files.createTempDirectory(files.root, "tmp");
      files.write(
          "conf",
          "dir "
              + files.work
              + "\nlog "
              + Files.createTempDirectory(files.root, "tmp")
              + "/log\nsocket /tmp/a.sock\n");
      assertThat(FileFixture.run(builder, files.sh("echo read", "conf"))).isEqualTo("read\n");
    }
    files.write("conf", Files.readString(files.work.resolve("conf")).replace("a.sock", "b.sock"));
    assertThatThrownBy(() -> files.replay(files.sh("echo read", "conf")))
        .hasMessageContaining("conf has changed");
  }
}
