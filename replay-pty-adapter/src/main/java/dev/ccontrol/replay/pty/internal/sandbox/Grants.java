package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.sandbox.SandboxRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Allowed paths with their symbolic links resolved. Both sandboxes judge the file that a path leads
 * to, but a program must also be able to follow the links on the way there.
 */
final class Grants {
  private static final int MOST_LINKS = 40;

  /** Differs for every process that looks, and is each sandbox's own. */
  private static final Path PROC = Path.of("/proc");

  private final SortedMap<Path, Boolean> writableByPath = new TreeMap<>();
  private final SortedMap<Path, Path> links = new TreeMap<>();

  Grants(SandboxRules rules, List<Path> base) {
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
    var ahead = new ArrayDeque<Path>();
    path.forEach(ahead::add);
    var passed = new HashMap<Path, Path>();
    Path at = Path.of("/");
    for (int followed = 0; !ahead.isEmpty(); ) {
      Path next = at.resolve(ahead.remove()).normalize();
      if (next.startsWith(PROC) || followed > MOST_LINKS || !Files.exists(next)) {
        return Optional.empty();
      }
      if (Files.isSymbolicLink(next)) {
        Path target = target(next);
        passed.put(next, target);
        followed++;
        for (int i = target.getNameCount() - 1; i >= 0; i--) {
          ahead.push(target.getName(i));
        }
        at = target.isAbsolute() ? Path.of("/") : at;
      } else {
        at = next;
      }
    }
    links.putAll(passed);
    return Optional.of(at);
  }

  private static Path target(Path link) {
    try {
      return Files.readSymbolicLink(link);
    } catch (IOException e) {
      throw new ReplayException(ErrorCode.E_IO, "cannot read the symbolic link " + link, e);
    }
  }

  /** Returns each path and whether it is writable, folders first, less those that add nothing. */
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
}
