package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.spi.SandboxRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Allowed paths with their symbolic links resolved. Both sandboxes judge the file that a path leads
 * to, but a program must also be able to follow the links on the way there.
 */
final class GrantedPaths {

  private final SortedMap<Path, Boolean> writableByPath = new TreeMap<>();
  private final SortedMap<Path, Path> links = new TreeMap<>();

  GrantedPaths(SandboxRules rules, List<Path> base) {
    Stream.of(base, rules.read(), rules.executables())
        .flatMap(List::stream)
        .forEach(path -> grant(path, false));
    rules.write().forEach(path -> grant(path, true));
  }

  private void grant(Path path, boolean writable) {
    resolve(path).ifPresent(real -> writableByPath.merge(real, writable, Boolean::logicalOr));
  }

  /** Returns where a path leads, if anywhere, and notes the links on the way. */
  Optional<Path> resolve(Path path) {
    PathWalk walk = PathWalk.of(path);
    if (!walk.exists()) {
      return Optional.empty();
    }
    walk.steps().stream()
        .filter(Files::isSymbolicLink)
        .forEach(link -> links.put(link, PathWalk.target(link)));
    return Optional.of(walk.end());
  }

  /**
   * Returns each path and whether it is writable, folders first, without those that an earlier one
   * covers.
   */
  SortedMap<Path, Boolean> paths() {
    var needed = new TreeMap<Path, Boolean>();
    writableByPath.forEach(
        (path, writable) -> {
          if (needed.entrySet().stream()
              .noneMatch(
                  above -> path.startsWith(above.getKey()) && (above.getValue() || !writable))) {
            needed.put(path, writable);
          }
        });
    return needed;
  }

  /** Returns the links that lie outside every granted folder, and what each holds. */
  SortedMap<Path, Path> links() {
    var outside = new TreeMap<>(links);
    outside.keySet().removeIf(this::covers);
    return outside;
  }

  boolean covers(Path real) {
    return writableByPath.keySet().stream().anyMatch(real::startsWith);
  }

  /** Returns whether a path leads to something granted, or to a folder on the way there. */
  boolean shows(Path path) {
    PathWalk walk = PathWalk.of(path);
    return !walk.complete()
        || walk.end().startsWith("/dev")
        || covers(walk.end())
        || writableByPath.keySet().stream().anyMatch(granted -> granted.startsWith(walk.end()));
  }
}
