package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.runtime.settings.FileSettings;
import dev.ccontrol.replay.spi.Disk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The limits to where one call's files may lie, whatever it names. All paths are absolute, with
 * links resolved. Thread-safe.
 */
final class Boundaries {
  private static final String GIT = ".git";

  /** A scenario's snapshots, which are written while other scenarios are being recorded. */
  private static final String SCENARIO_SNAPSHOTS = "(?is).*\\.(ya?ml|json)\\.snapshots(/.*)?";

  /** Folders and files that test runners and editors write while a call runs. */
  private static final Set<String> OTHERS_NAMES =
      Set.of(
          "surefire",
          "surefire-reports",
          "failsafe-reports",
          "test-results",
          ".gradle",
          ".pytest_cache",
          "__pycache__",
          ".idea",
          ".DS_Store");

  private final FileSettings rules;
  private final Path cwd;
  private final Path project;
  private final Path home;
  private final List<Path> temporaryRoots;
  private final List<Path> sharedRoots = new ArrayList<>();
  private final List<Path> ownFiles;
  private final Map<Path, Boolean> ignoredFolders = new ConcurrentHashMap<>();

  /** {@code ownFiles} are the tapes, caches and the like of ccontrol itself. */
  Boundaries(
      FileSettings rules,
      Path cwd,
      Path project,
      Path home,
      List<Path> temporaryRoots,
      List<Path> ownFiles,
      Disk disk) {
    this.rules = rules;
    this.cwd = cwd;
    this.project = project;
    this.home = home;
    this.temporaryRoots = temporaryRoots;
    this.ownFiles = ownFiles;
    for (Path root : temporaryRoots) {
      Disk.Status status = disk.status(root);
      if (status == null || (status.permissions() & 02) != 0) {
        sharedRoots.add(root);
      }
    }
  }

  /** Returns whether a path is a {@code .git} folder itself, in any case of letters. */
  static boolean isGit(Path path) {
    return String.valueOf(path.getFileName()).equalsIgnoreCase(GIT);
  }

  Path cwd() {
    return cwd;
  }

  Path project() {
    return project;
  }

  FileSettings rules() {
    return rules;
  }

  /**
   * Returns whether a path lies in the project, a temporary folder or a path that the user has
   * added.
   *
   * @param relative whether the call named it relative to its folder. If the project is {@code /},
   *     as in many containers, only such paths count as its own.
   */
  boolean contains(Path path, boolean relative) {
    return (path.startsWith(project) && (relative || project.getNameCount() > 0))
        || isTemporary(path)
        || isAdded(path);
  }

  boolean isTemporary(Path path) {
    return temporaryRoots.stream().anyMatch(path::startsWith);
  }

  boolean isAdded(Path path) {
    return rules.watched().stream().anyMatch(path::startsWith);
  }

  /**
   * Returns whether a folder has too much in it that is not the call's to be watched as a whole:
   * {@code /}, home, or {@code /tmp}.
   */
  boolean isTooWide(Path folder) {
    return (folder.getNameCount() == 0 || folder.equals(home) || sharedRoots.contains(folder))
        && !rules.watched().contains(folder);
  }

  boolean isSharedTemporaryRoot(Path folder) {
    return sharedRoots.contains(folder);
  }

  /**
   * Returns whether a path is in a {@code .git} folder, or belongs to ccontrol. No option lifts
   * this.
   */
  boolean isForbidden(Path path) {
    String text = path.toString();
    if (text.contains("/.ccontrol")
        || text.contains("/ccontrol-shims-")
        || (text.contains(".snapshots") && text.matches(SCENARIO_SNAPSHOTS))
        || text.toLowerCase(Locale.ROOT).contains("/" + GIT + "/")) {
      return true;
    }
    for (Path own : ownFiles) {
      // Where the tapes folder is the one that the program works in, only the tapes are ours.
      if (text.startsWith(own.toString())
          && path.startsWith(own)
          && (!(cwd.startsWith(own) || project.startsWith(own)) || text.endsWith(".json5"))) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether files of ccontrol's own are somewhere below a folder. */
  boolean holdsOwnFiles(Path folder, Disk disk) {
    return ownFiles.stream().anyMatch(own -> own.startsWith(folder) && disk.status(own) != null);
  }

  /**
   * Returns the innermost part of a path that has a name which test runners and editors write to,
   * or null.
   */
  @Nullable Path othersPart(Path path) {
    for (Path each = path;
        each != null && !cwd.startsWith(each) && !project.startsWith(each);
        each = each.getParent()) {
      if (OTHERS_NAMES.contains(each.getFileName().toString())) {
        return isAdded(path) ? null : each;
      }
    }
    return null;
  }

  /** Returns whether the user leaves a path or a folder above it out. */
  boolean isIgnored(Path path) {
    return matchesIgnored(path) || isBelowIgnored(path.getParent());
  }

  /**
   * The folders that hold the call's own are not asked: their names say nothing about its files.
   */
  private boolean isBelowIgnored(@Nullable Path folder) {
    if (folder == null) {
      return false;
    }
    Boolean ignored = ignoredFolders.get(folder);
    if (ignored == null) {
      ignored = !cwd.startsWith(folder) && !project.startsWith(folder) && isIgnored(folder);
      ignoredFolders.put(folder, ignored);
    }
    return ignored;
  }

  private boolean matchesIgnored(Path path) {
    Path parent = path.getParent();
    if (parent == null) {
      return false;
    }
    return (!rules.ignored().texts().isEmpty()
        && rules.ignored().matches(path, List.of(cwd, project, parent)));
  }
}
