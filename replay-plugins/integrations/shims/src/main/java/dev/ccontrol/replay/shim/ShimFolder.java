package dev.ccontrol.replay.shim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The private temporary folder. It holds the shim scripts in {@code bin}, the FIFOs over which they
 * reach this JVM in {@code slots}, and those for their input and output in {@code streams}. The
 * launcher looks for {@code commands}, the shim for {@link TestCommands}.
 */
final class ShimFolder {
  private static final List<String> TOOLS = List.of("cat", "dd", "env", "stty", "tty");
  private static final int FIFOS_AT_ONCE = 32;

  /**
   * Reads process ids until its stdin is closed, waits for those processes, and removes the folder.
   */
  private static final String CLEANUP_SCRIPT =
      """
      while read -r pid; do pids="$pids $pid"; done
      for pid in $pids; do while kill -0 "$pid"; do "$1" 1; done; done
      exec "$2" -rf "$3"
      """;

  private final Path root;
  private final PosixTools tools;
  private @Nullable Process cleaner;
  private boolean removed;
  private long fifosTaken;

  private ShimFolder(Path root, PosixTools tools) {
    this.root = root;
    this.tools = tools;
  }

  static ShimFolder create(ShimOptions options, PosixTools tools) {
    String chosen = options.environment().getOrDefault("TMPDIR", "");
    Path parent =
        Path.of(chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen).toAbsolutePath();
    ShimFolder folder = null;
    try {
      folder = new ShimFolder(Files.createTempDirectory(parent, "ccontrol-shims-"), tools);
      folder.fill(options.programs());
      return folder;
    } catch (IOException | RuntimeException e) {
      if (folder != null) {
        folder.remove();
      }
      throw e instanceof ReplayException known
          ? known
          : new ReplayException(
              ErrorCode.E_IO,
              "cannot put shims in "
                  + parent
                  + " ("
                  + (e instanceof IOException io ? FileErrors.reason(io) : e)
                  + "). Set TMPDIR to a folder where programs may be written and run.",
              e);
    }
  }

  private void fill(Set<String> programs) throws IOException {
    if (bin().contains(":")) {
      throw new IOException("a folder on the PATH cannot have a colon in its name");
    }
    Files.createDirectory(root.resolve("slots"));
    Files.createDirectory(root.resolve("streams"));
    Path bin = Files.createDirectory(root.resolve("bin"));
    var orders = new StringBuilder();
    TOOLS.forEach(tool -> orders.append(assignment(tool, tools.find(tool))));
    Files.writeString(root.resolve("orders.sh"), orders + code("orders.sh"));
    String shim = assignment("folder", root.toString()) + code("shim.sh");
    for (String program : programs) {
      writeShim(
          bin.resolve(program),
          program,
          program
              + " is shimmed by a ccontrol run that has ended or is out of reach, so this call has no answer.",
          shim);
    }
    writeShim(
        root.resolve("commands"),
        TestCommands.PROGRAM,
        "the ccontrol run that this command belongs to has ended or is out of reach.",
        shim);
  }

  private void writeShim(Path file, String program, String unreachable, String code)
      throws IOException {
    Files.writeString(
        file,
        "#!"
            + tools.fastestShell()
            + "\n"
            + assignment("program", program)
            + assignment("unreachable", unreachable)
            + code);
    // A shell skips a file that it cannot execute, and would start the real program instead.
    if (!file.toFile().setExecutable(true) || !Files.isExecutable(file)) {
      throw new IOException("its file system does not let programs run");
    }
  }

  /** Returns a script without its comments and indentation, which a shell takes time to read. */
  private static String code(String resource) throws IOException {
    try (InputStream script = requireNonNull(ShimFolder.class.getResourceAsStream(resource))) {
      var code = new StringBuilder();
      for (String line : new String(script.readAllBytes(), UTF_8).split("\n", -1)) {
        if (!line.isBlank() && !line.strip().startsWith("#")) {
          code.append(line.strip()).append('\n');
        }
      }
      return code.toString();
    }
  }

  private static String assignment(String name, String value) {
    return "cc_" + name + "='" + value.replace("'", "'\\''") + "'\n";
  }

  /** Returns the entry for the PATH. */
  String bin() {
    return root + "/bin";
  }

  Path resolve(String name) {
    return root.resolve(name);
  }

  void makeFifos(List<Path> paths) throws IOException {
    var command = new ArrayList<>(List.of(tools.find("mkfifo"), "-m", "600"));
    paths.forEach(path -> command.add(path.toString()));
    PosixTools.run("exec \"$@\"", command.toArray(String[]::new));
  }

  /** Returns a FIFO that has never been used. They are made many at a time, by one process. */
  synchronized Path takeFifo() throws IOException {
    if (fifosTaken % FIFOS_AT_ONCE == 0) {
      makeFifos(
          LongStream.range(fifosTaken, fifosTaken + FIFOS_AT_ONCE)
              .mapToObj(number -> root.resolve("streams/" + number))
              .toList());
    }
    return root.resolve("streams/" + fifosTaken++);
  }

  /** Arranges that, if this JVM dies, the folder is removed once the given process has ended. */
  synchronized void keepFor(long pid) throws IOException {
    if (removed) {
      return;
    }
    if (cleaner == null) {
      cleaner =
          PosixTools.script(CLEANUP_SCRIPT, tools.find("sleep"), tools.find("rm"), root.toString())
              .redirectOutput(Redirect.DISCARD)
              .redirectError(Redirect.DISCARD)
              .start();
    }
    cleaner.getOutputStream().write((pid + "\n").getBytes(UTF_8));
    cleaner.getOutputStream().flush();
  }

  /** Leaves the folder in place until these processes have ended, even after this JVM has. */
  synchronized void removeAfter(List<Long> pids) {
    try {
      for (long pid : pids) {
        keepFor(pid);
      }
      if (!pids.isEmpty() && cleaner != null) {
        cleaner.getOutputStream().close();
        removed = true;
      }
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_IO, "cannot keep the shims for the background processes: " + e, e);
    } finally {
      remove();
    }
  }

  /**
   * Renames the folder before deleting it, so that a script that starts meanwhile cannot add files
   * to it.
   */
  synchronized void remove() {
    if (removed) {
      return;
    }
    removed = true;
    try {
      if (Files.exists(root)) {
        delete(Files.move(root, root.resolveSibling(root.getFileName() + ".ended")));
      }
    } catch (IOException | UncheckedIOException e) {
      throw new ReplayException(ErrorCode.E_IO, "cannot remove the shims in " + root + ": " + e, e);
    } finally {
      if (cleaner != null) {
        cleaner.destroyForcibly();
      }
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }
}
