package dev.ccontrol.replay.fs.internal.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalDiskTest {
  private static final int SIZE = 4 << 20;
  private final Disk disk = new LocalDisk();
  private Path folder;

  @BeforeEach
  void useAnEmptyFolder(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
  }

  private static SortedMap<Path, FileState> file(Path path, String text) {
    return new TreeMap<>(Map.of(path, new FileState.Content(Bytes.utf8(text))));
  }

  /** Writes files until it is killed. */
  public static void main(String[] args) {
    for (int i = 0; ; i++) {
      new LocalDisk()
          .write(file(Path.of(args[0], "file" + i % 5), "x".repeat(SIZE - 1) + i % 7), Set.of());
      if (i == 2) {
        System.out.println("writing");
      }
    }
  }

  @Test
  void aKilledWriterLeavesOnlyWholeFiles() throws Exception {
    Path staging = Files.createDirectory(folder.resolve("tmp"));
    Path target = Files.createDirectory(folder.resolve("target"));
    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + staging,
                "-cp",
                System.getProperty("java.class.path"),
                LocalDiskTest.class.getName(),
                target.toString())
            .start();
    try {
      assertThat(writer.inputReader(UTF_8).readLine()).isEqualTo("writing");
      for (int look = 0; look < 2000; look++) {
        assertThat(disk.list(target)).allMatch(path -> path.toFile().length() == SIZE);
      }
    } finally {
      writer.destroyForcibly().waitFor();
    }
    assertThat(disk.list(target)).isNotEmpty().allMatch(path -> path.toFile().length() == SIZE);
  }

  @Test
  void aFileKeepsItsPermissionsAndItsOtherNames() throws IOException {
    Path one = Files.writeString(folder.resolve("one"), "old");
    Files.setAttribute(one, "unix:mode", 0640);
    disk.write(file(one, "new"), Set.of());
    assertThat(disk.status(one).permissions()).isEqualTo(0640);
    Path other = Files.createLink(folder.resolve("other"), one);
    disk.write(file(one, "newer"), Set.of(one));
    assertThat(other).hasContent("newer");
  }

  @Test
  void nothingIsWrittenThroughALink() throws IOException {
    Path real = Files.createDirectory(folder.resolve("real"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), real);
    assertThatThrownBy(() -> disk.write(file(link.resolve("a/b"), "x"), Set.of()))
        .hasMessageContainingAll("E_IO", "it is a link");
    assertThat(real).isEmptyDirectory();
  }

  @Test
  void lsofFindsWhatTheSystemsOwnListDoes() throws IOException {
    Prerequisites.program("lsof");
    Path written = Files.createFile(folder.resolve("written"));
    Path read = Files.createFile(folder.resolve("read"));
    try (var writing = new RandomAccessFile(written.toFile(), "rw");
        var reading = new RandomAccessFile(read.toFile(), "r")) {
      List<Disk.OpenFile> found = OpenFiles.fromLsof(path -> path.startsWith(folder));
      assertThat(found)
          .extracting(Disk.OpenFile::path, Disk.OpenFile::writing)
          .containsExactlyInAnyOrder(tuple(written, true), tuple(read, false));
      assertThat(found)
          .containsExactlyInAnyOrderElementsOf(disk.openFiles(path -> path.startsWith(folder)));
    }
  }
}
