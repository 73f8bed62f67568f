package dev.ccontrol.replay.internal.scenario.policy;

import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PathInspector;
import dev.ccontrol.replay.text.OsText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds where a run's program and allowed paths lead. Each is looked up once, so that a run cannot
 * widen a later one's sandbox by putting a link in its place. Thread-safe.
 */
public final class FixedGrants {
  /** Where an installed program keeps its parts, beside the {@code bin} folder that holds it. */
  private static final List<String> PARTS =
      List.of("bin", "lib", "lib64", "libexec", "share", "pyvenv.cfg");

  private static final int MOST_LINKS = 40;

  /**
   * A program as a run asks for it.
   *
   * @param folder where it runs
   * @param ownFolders what the run sees anyway, and may have put links in
   */
  record Program(String command, String searchPath, Path folder, List<Path> ownFolders) {}

  private record Entries(List<Path> allowed, List<Path> writable) {}

  private final Host host;
  private final Supplier<PathInspector> paths;
  private final Disk disk;
  private final Map<Program, List<Path>> installations = new ConcurrentHashMap<>();
  private final Map<Entries, List<Path>> entries = new ConcurrentHashMap<>();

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
    return installations.computeIfAbsent(program, this::lookUp);
  }

  /**
   * Returns paths that grant what the allowed ones do, none of which lies below a writable one or
   * leads through it.
   */
  List<Path> entries(List<Path> allowed, List<Path> writable) {
    return entries.computeIfAbsent(
        new Entries(List.copyOf(allowed), List.copyOf(writable)), this::lookUp);
  }

  private List<Path> lookUp(Entries asked) {
    List<Path> writable = asked.writable().stream().map(paths.get()::resolve).toList();
    return asked.allowed().stream()
        .map(path -> followedOutOf(writable, path))
        .filter(path -> !leadsThrough(writable, path))
        .toList();
  }

  private List<Path> lookUp(Program program) {
    String command = program.command();
    if (command.indexOf(0) >= 0 || !OsText.encode(command).isUtf8()) {
      return List.of();
    }
    List<Path> own = program.ownFolders().stream().map(paths.get()::resolve).toList();
    return Stream.of(
            command.contains("/") ? new String[] {""} : program.searchPath().split(":", -1))
        .map(entry -> program.folder().resolve(entry).resolve(command).normalize())
        .filter(paths.get()::isExecutable)
        .limit(1)
        .flatMap(file -> Stream.of(file, followedOutOf(own, file), paths.get().resolve(file)))
        .flatMap(file -> Stream.concat(Stream.of(file), partsBeside(file)))
        .distinct()
        .filter(path -> !leadsThrough(own, path))
        .toList();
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
        .anyMatch(
            step ->
                folders.stream()
                    .anyMatch(folder -> step.startsWith(folder) && !step.equals(folder)));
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
