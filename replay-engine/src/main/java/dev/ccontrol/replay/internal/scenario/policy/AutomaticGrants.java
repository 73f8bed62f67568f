package dev.ccontrol.replay.internal.scenario.policy;

import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PathInspector;
import dev.ccontrol.replay.spi.ShellWords;
import dev.ccontrol.replay.text.OsText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Works out what an {@linkplain Policy#automatic automatic} policy allows one run. */
final class AutomaticGrants {
  private final RunSpec run;
  private final Host host;
  private final PathInspector disk;

  AutomaticGrants(RunSpec run, Host host, PathInspector disk) {
    this.run = run;
    this.host = host;
    this.disk = disk;
  }

  /** Returns the folder in which the program runs, and which it may change. */
  Path folder() {
    Path named = run.cwd() != null ? run.cwd() : run.policy().fs().workingDir();
    return named != null ? named : host.workingFolder();
  }

  /** Refuses a working folder that would open all of the user's files to the program. */
  Optional<RunError> tooWideFolder() {
    Path real = disk.resolve(folder());
    return run.policy().sandboxed() && !run.policy().disposable() && holdsAllFiles(real)
        ? Denial.of(
            "cwd",
            "the program may change its working folder, and " + real + " holds all of your files",
            "change to a project's folder, or name one with --cwd")
        : Optional.empty();
  }

  private boolean holdsAllFiles(Path real) {
    Path home = disk.resolve(host.home().toAbsolutePath());
    boolean aboveHomes = real.getNameCount() <= 1 && real.equals(home.getParent());
    return real.getParent() == null || real.equals(home) || aboveHomes;
  }

  /**
   * Returns what a disposable run may read: its working folder and what its arguments name. The
   * home folder and the temporary ones are left out, as they hold other programs' keys and sockets.
   */
  List<Path> readable() {
    return Stream.concat(Stream.of(folder()), namedPaths())
        .filter(
            path ->
                Stream.of("/dev", "/proc", "/run", "/sys")
                    .noneMatch(disk.resolve(path)::startsWith))
        .filter(
            path ->
                !holdsAllFiles(disk.resolve(path))
                    && !host.temporaryRoots().contains(disk.resolve(path)))
        .toList();
  }

  private Stream<Path> namedPaths() {
    return run.args().stream()
        .filter(arg -> arg.indexOf(0) < 0 && OsText.encode(arg).isUtf8())
        .map(folder()::resolve)
        .filter(disk::exists);
  }

  /** Returns the variables that the program gets unless the policy sets them. */
  Map<String, String> variables() {
    var variables = new HashMap<>(host.environment());
    variables
        .keySet()
        .retainAll(run.policy().sandboxed() ? List.of("PATH") : List.of("PATH", "HOME", "TMPDIR"));
    variables.putIfAbsent("PATH", "/usr/bin:/bin");
    variables.put("TERM", "xterm-256color");
    variables.put("LANG", host.platform().startsWith("linux") ? "C.UTF-8" : "en_US.UTF-8");
    return variables;
  }

  /** Returns the folders whose links cannot be trusted: this run or another may have made them. */
  List<Path> ownFolders() {
    return Stream.concat(
            Stream.of(folder())
                .filter(folder -> !run.policy().disposable() || readable().contains(folder)),
            run.policy().fs().allowedWrite().stream().filter(Path::isAbsolute))
        .toList();
  }

  /**
   * Refuses an argument that names a file which the sandbox hides. An editor would show it as
   * empty.
   */
  Optional<RunError> hiddenArgument(Predicate<Path> shown) {
    return namedPaths()
        .filter(shown.negate())
        .findFirst()
        .map(disk::resolve)
        .flatMap(
            path ->
                Denial.of(
                    "fs.allowed_read",
                    "an argument names " + path + ", which is outside the sandbox",
                    "pass --allow-read "
                        + ShellWords.quote(path.toString())
                        + ", or --allow-write to let the program change it"));
  }
}
