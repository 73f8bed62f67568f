package dev.ccontrol.replay.fs.internal.store;

import static dev.ccontrol.replay.fs.internal.store.CountingContext.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The store in a JVM that lacks room, rights, memory or a UTF-8 locale. */
class ConstrainedProcessTest {
  @TempDir Path root;

  /** Rewrites each tape of a folder with 200 kB of output, and prints what happens. */
  static final class Rewrite {
    private Rewrite() {}

    public static void main(String[] args) {
      try (TapeStore store = new CountingContext().open(Path.of(args[0]))) {
        for (TapeHeader header : store.list()) {
          String version = store.read(header.id()).orElseThrow().version();
          var put =
              new TapeChange.Put(header.id(), version, CountingContext.tape("x".repeat(200_000)));
          System.out.println("saved: " + store.commit(List.of(put)));
        }
      } catch (ReplayException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  private String rewrite(List<String> wrapper, String option) throws Exception {
    var command = new ArrayList<>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:-UsePerfData",
            option,
            "-cp",
            System.getProperty("java.class.path"),
            Rewrite.class.getName(),
            root.toString()));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Test
  void aWriteThatRunsOutOfRoomLeavesTheOldTapeAndNothingElse() throws Exception {
    Path file = write(root.resolve("a.json5"), "git", "old");
    assertThat(rewrite(List.of("sh", "-c", "ulimit -f 64; exec \"$@\"", "sh"), "-Xmx64m"))
        .contains("E_IO: cannot write a.json5 in " + root + ": File too large; ");
    assertThat(file).content().contains("old");
    assertThat(root.toFile().list()).containsExactly("a.json5");
  }

  @Test
  void aReadOnlyFolderIsReadAndRefusesWritesClearly() throws Exception {
    write(root.resolve("a.json5"), "git", "old");
    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("r-x------"));
    // Root passes over file modes unless it gives that right up.
    List<String> wrapper =
        Files.isWritable(root)
            ? List.of(
                Prerequisites.program("setpriv").toString(),
                "--bounding-set=-dac_override",
                "--inh-caps=-dac_override")
            : List.of();
    assertThat(rewrite(wrapper, "-Xmx64m"))
        .contains("E_IO: cannot write a.json5", "permission denied");
  }

  @Test
  void aTapeThatOutgrowsTheHeapGetsAMessage() throws Exception {
    write(root.resolve("a.json5"), "git", "x".repeat(20 << 20));
    assertThat(rewrite(List.of(), "-Xmx32m"))
        .contains("a.json5: it is too large for the memory", "-Xmx");
  }

  @Test
  void namesThatAreNotAsciiWorkWithoutAUtf8Locale() throws Exception {
    Path file = write(TapeFolder.entry(root, "世界/é.json5"), "git", "old");
    assertThat(rewrite(List.of(), "-Xmx64m")).contains("saved: true");
    assertThat(Files.size(file)).isGreaterThan(200_000);
  }

  @Test
  void readingAndWritingLoadNeitherJacksonNorTheValidator() throws Exception {
    write(root.resolve("a.json5"), "git", "old");
    assertThat(rewrite(List.of(), "-verbose:class"))
        .contains("saved: true", "Json5Lexer")
        .doesNotContain("com.fasterxml", "com.networknt", "org.slf4j");
  }
}
