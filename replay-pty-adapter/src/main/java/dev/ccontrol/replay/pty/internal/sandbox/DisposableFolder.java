package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.pty.internal.posix.CString;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.ShellExec;
import dev.ccontrol.replay.spi.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The folder in memory that stands in for a disposable run's working folder. It begins with a copy
 * of the smallest files there, and links to everything else, so relative paths keep their meaning.
 */
final class DisposableFolder {
  static final Path PATH = BubblewrapOptions.SCRATCH.resolve("work");

  private static final long MAX_COPIED_BYTES = 8 << 20;
  private static final int MAX_COPIED_FILES = 100;

  private record Entry(Path path, long size) {}

  private DisposableFolder() {}

  /** Returns the {@link LaunchScript} that fills the folder and starts the program in it. */
  static String launchScript(Exec exec, Path original, GrantedPaths grants) {
    var copied = new ArrayList<Path>();
    var linked = new ArrayList<Path>();
    long bytes = 0;
    for (Entry entry : entries(original, grants)) {
      bytes += entry.size();
      (bytes <= MAX_COPIED_BYTES && copied.size() < MAX_COPIED_FILES ? copied : linked)
          .add(entry.path());
    }
    // A script that keeps its data beside itself can do so only if it is the copy that runs.
    String name = exec.argv().get(0);
    boolean inFolder = name.contains("/") && !name.startsWith("/") && !name.contains("..");
    return "ulimit -c 0; ulimit -f "
        + 2 * ResourceWatchdog.MAX_FILE_BYTES / 512
        + " 2>/dev/null\n"
        + command(ShellExec.tool("cp"), copied)
        + command(ShellExec.tool("ln") + " -s", linked)
        + LaunchScript.of(inFolder ? new Exec(name, exec.argv(), exec.env(), exec.cwd()) : exec);
  }

  /** Returns what the sandbox shows of a folder, the smallest files first. */
  private static List<Entry> entries(Path folder, GrantedPaths grants) {
    try (Stream<Path> paths = Files.list(folder)) {
      return paths
          .filter(path -> grants.covers(path) || grants.shows(path))
          .map(
              path ->
                  new Entry(
                      path,
                      Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                          ? path.toFile().length()
                          : MAX_COPIED_BYTES + 1))
          .sorted(Comparator.comparingLong(Entry::size).thenComparing(Entry::path))
          .toList();
    } catch (IOException e) {
      throw FileErrors.cannot("list the working folder " + folder, e);
    }
  }

  private static String command(String tool, List<Path> paths) {
    return paths.isEmpty()
        ? ""
        : paths.stream()
            .map(path -> ShellExec.quoted(CString.raw(path)))
            .collect(Collectors.joining(" ", tool + " ", " . 2>/dev/null\n"));
  }
}
