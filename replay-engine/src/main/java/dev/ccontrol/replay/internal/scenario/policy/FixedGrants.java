package dev.ccontrol.replay.internal.scenario.policy;

import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PathInspector;
import dev.ccontrol.replay.text.OsText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds where a run's program and allowed paths lead. A link in a folder that the program may
 * change grants nothing, since an earlier run may have put it there. The one exception is a link to
 * Python, which every virtual environment has. A program is looked up once, so that later runs
 * cannot exchange that link either. Thread-safe.
 */
public final class FixedGrants {
  /** Where an installed program keeps its parts, beside the {@code bin} folder that holds it. */
  private static final List<String> PARTS =
      List.of("bin", "lib", "lib64", "libexec", "share", "pyvenv.cfg");

  private static final Pattern PYTHON = Pattern.compile("(python|pypy)[0-9.]*t?");

  private static final int MOST_LINKS = 40;

  /**
   * A program as a run asks for it.
   *
   * @param folder where it runs
   * @param ownFolders what the run sees anyway, and may have put links in
   */
  record Program(String command, String searchPath, Path folder, List<Path> ownFolders) {}

  private final Host host;
  private final Supplier<PathInspector> paths;
  private final Disk disk;
  private final Map<Program, List<Path>> installations = new ConcurrentHashMap<>();

  /** The inspector is asked for only by a run. */
  public FixedGrants(Host host, Supplier<PathInspector> paths, Disk disk) {
    this.host = host;
    this.paths = paths;
    this.disk = disk;
  }

  /**
   * Returns the program's file and the rest of its installation; nothing if it is not installed.
   * None of the paths is in its own folders or leads through them.
   */
  List<Path> installation(Program program) {
    return installations.computeIfAbsent(program, this::lookUp).stream()
        .filter(path -> !escapes(program.ownFolders(), path))
        .toList();
  }

  /** Returns the program's file as its command and the search path name it. */
  Optional<Path> fileOf(Program program) {
    String command = program.command();
    if (command.indexOf(0) >= 0 || !OsText.encode(command).isUtf8()) {
      return Optional.empty();
    }
    return Stream.of(
            command.contains("/") ? new String[] {""} : program.searchPath().split(":", -1))
        .map(entry -> program.folder().resolve(entry).resolve(command).normalize())
        .filter(paths.get()::isExecutable)
        .findFirst();
  }

  /** Returns what may be granted for the programs that a policy lists. */
  List<Path> executables(List<Path> listed, List<Path> writable) {
    return listed.stream()
        .filter(file -> !escapes(writable, file) || isPython(resolved(writable), file))
        .toList();
  }

  /**
   * Returns what may be granted for the allowed paths. None of the results lies below a writable
   * one or leads through it.
   */
  List<Path> entries(List<Path> allowed, List<Path> writable) {
    List<Path> folders = resolved(writable);
    return allowed.stream()
        .filter(path -> linkIn(writable, path).isEmpty())
        .map(path -> leadsThrough(folders, path) ? paths.get().resolve(path) : path)
        .filter(path -> !leadsThrough(folders, path))
        .toList();
  }

  /** Returns the first link in one of the folders that is followed on the way to a path. */
  Optional<Path> linkIn(List<Path> folders, Path path) {
    List<Path> real = resolved(folders);
    return linksTo(path).filter(link -> isBelow(real, link)).findFirst();
  }

  /** Returns whether a link in one of the folders takes a path out of them. */
  private boolean escapes(List<Path> folders, Path path) {
    return linkIn(folders, path).isPresent()
        && !isBelow(resolved(folders), paths.get().resolve(path));
  }

  /** Returns the links that the system follows to reach a path, in that order. */
  private Stream<Path> linksTo(Path path) {
    Path parent = path.getParent();
    if (parent == null || !path.isAbsolute()) {
      return Stream.empty();
    }
    var unused = paths.get().resolve(path); // Throws if the links form a loop.
    Path last = located(path);
    String target = disk.linkTarget(last);
    return Stream.concat(
        linksTo(parent),
        target == null
            ? Stream.empty()
            : Stream.concat(Stream.of(last), linksTo(last.resolveSibling(target))));
  }

  private List<Path> lookUp(Program program) {
    List<Path> own = resolved(program.ownFolders());
    return fileOf(program).stream()
        .flatMap(file -> Stream.concat(Stream.of(file), pythonOf(file, own)))
        .flatMap(
            file ->
                linkIn(own, file).isEmpty() || isPython(own, file)
                    ? Stream.of(file, followedOutOf(own, file), paths.get().resolve(file))
                    : Stream.of(file))
        .flatMap(file -> Stream.concat(Stream.of(file), partsBeside(file)))
        .distinct()
        .filter(path -> !leadsThrough(own, path))
        .toList();
  }

  /** Returns the interpreter, if a program is a script in a virtual environment. */
  private Stream<Path> pythonOf(Path file, List<Path> own) {
    Path real = paths.get().resolve(file);
    return Stream.of(real.resolveSibling("python"))
        .filter(python -> paths.get().exists(real.resolveSibling("../pyvenv.cfg")))
        .filter(python -> !escapes(own, file) && isPython(own, python));
  }

  /** Goes by the names outside the folders, which the program cannot have chosen. */
  private boolean isPython(List<Path> folders, Path file) {
    return paths.get().isExecutable(file)
        && Stream.of(followedOutOf(folders, file), paths.get().resolve(file))
            .allMatch(path -> PYTHON.matcher(ProgramRules.name(path)).matches());
  }

  private List<Path> resolved(List<Path> folders) {
    return folders.stream().map(paths.get()::resolve).toList();
  }

  /** Follows a path's links only until they have left the folders. Later ones must be granted. */
  private Path followedOutOf(List<Path> folders, Path file) {
    Path at = file;
    for (int links = 0; links < MOST_LINKS && leadsThrough(folders, at); links++) {
      at = located(at);
      String target = leadsThrough(folders, at) ? disk.linkTarget(at) : null;
      if (target == null) {
        break;
      }
      at = at.resolveSibling(target).normalize();
    }
    return at;
  }

  private boolean leadsThrough(List<Path> folders, Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent)
        .map(this::located)
        .anyMatch(step -> isBelow(folders, step));
  }

  private static boolean isBelow(List<Path> folders, Path path) {
    return folders.stream().anyMatch(folder -> path.startsWith(folder) && !path.equals(folder));
  }

  /** Resolves the links above a path, but not one that it is itself. */
  private Path located(Path path) {
    Path parent = path.getParent();
    return parent == null ? path : paths.get().resolve(parent).resolve(path.getFileName());
  }

  private Stream<Path> partsBeside(Path file) {
    Path folder = file.getParent();
    Path prefix = folder == null ? null : folder.getParent();
    if (folder == null
        || prefix == null
        || paths
            .get()
            .resolve(host.home().toAbsolutePath())
            .startsWith(paths.get().resolve(prefix))) {
      return Stream.empty();
    }
    if (folder.endsWith("shims")) {
      return Stream.of(prefix); // A version manager, such as pyenv, keeps every version there.
    }
    // ~/.local/share holds the data of all the user's programs, keyrings included.
    return folder.endsWith("bin")
        ? PARTS.stream().map(prefix::resolve).filter(part -> !part.endsWith(".local/share"))
        : Stream.empty();
  }
}
