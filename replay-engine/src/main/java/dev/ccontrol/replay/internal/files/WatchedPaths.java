package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The paths that count as one call's: those that it names, with all below them and their namesakes
 * beside them, and its working folder. A recording looks only there, and a replay writes only
 * there. Thread-safe.
 */
final class WatchedPaths {
  /** These name the caller's descriptors. Here they would lead to this process's own. */
  private static final Pattern DESCRIPTOR =
      Pattern.compile("(?s)/dev/std(in|out|err)|/(dev|proc/self)/fd/.*");

  private final Boundaries boundaries;
  private final Host host;

  /** Watched with all that is below them. */
  private final Set<Path> trees = ConcurrentHashMap.newKeySet();

  /** Each path that the call names, and the flag or variable that it is the value of. */
  private final Map<Path, String> named = new ConcurrentHashMap<>();

  /** The names in each folder that have namesakes watched. */
  private final Map<Path, Set<String>> namesIn = new ConcurrentHashMap<>();

  private final Set<Path> foldersInTrees = ConcurrentHashMap.newKeySet();
  private final Set<Path> foldersAboveNamed = ConcurrentHashMap.newKeySet();
  private final Set<Path> namedInLaunch;
  private final Set<Path> leftOut = ConcurrentHashMap.newKeySet();
  private final Map<Path, Path> realFolders = new ConcurrentHashMap<>();

  /** The lines typed so far, if they decide which entries of the working folder are watched. */
  private final @Nullable StringBuilder typed;

  /** The entries of the working folder that were there when their names were typed. */
  private final Set<Path> typedEntries = ConcurrentHashMap.newKeySet();

  /** Unless {@code wholeCwd}, an entry of the working folder is watched once its name is typed. */
  WatchedPaths(Boundaries boundaries, Host host, List<PathNames.Name> names, boolean wholeCwd) {
    this.boundaries = boundaries;
    this.host = host;
    names.forEach(this::add);
    this.namedInLaunch = Set.copyOf(named.keySet());
    boundaries.rules().watched().forEach(this::addTree);
    Path cwd = boundaries.cwd();
    boolean watchable = boundaries.contains(cwd, true) && !boundaries.isTooWide(cwd);
    this.typed = watchable && !wholeCwd ? new StringBuilder() : null;
    if (!watchable) {
      leftOut.add(cwd);
    } else if (wholeCwd) {
      trees.add(cwd);
    }
  }

  /** Returns whether the working folder is watched only as far as names in it are typed. */
  boolean followsTyping() {
    return typed != null;
  }

  /**
   * Takes lines of input, and returns whether anything that exists may be watched now that was not
   * before. A name counts wherever it stands in a line, since keys such as nano's {@code y} come
   * right before it.
   *
   * @param cwdEntries what is in the working folder
   */
  boolean addInput(InputPaths.Lines input, Set<Path> cwdEntries) {
    boolean added = false;
    for (String path : input.paths()) {
      added |= add(new PathNames.Name(path, ""));
    }
    String lines = input.text();
    if (typed != null && !lines.isEmpty()) {
      synchronized (typed) {
        typed.append(lines);
      }
      for (Path entry : cwdEntries) {
        added |= lines.contains(entry.getFileName().toString()) && typedEntries.add(entry);
      }
    }
    return added;
  }

  private boolean isTyped(Path path) {
    if (typed == null || !boundaries.cwd().equals(path.getParent())) {
      return false;
    }
    synchronized (typed) {
      return typed.indexOf(path.getFileName().toString()) >= 0;
    }
  }

  Boundaries boundaries() {
    return boundaries;
  }

  /**
   * Adds a name, and where it leads if it is a link. Returns whether anything is watched that was
   * not before.
   */
  boolean add(PathNames.Name name) {
    Path given;
    try {
      given = boundaries.cwd().resolve(name.text());
    } catch (InvalidPathException notAName) {
      return false;
    }
    if (DESCRIPTOR.matcher(given.normalize().toString()).matches()) {
      return false;
    }
    Path parent = given.getParent();
    Path entry =
        parent == null
            ? given
            : realFolders
                .computeIfAbsent(parent, host::realPath)
                .resolve(given.getFileName())
                .normalize();
    boolean added = false;
    for (Path path : new LinkedHashSet<>(List.of(entry, host.realPath(entry)))) {
      if (!boundaries.contains(path, !name.text().startsWith("/")) || boundaries.isTooWide(path)) {
        leftOut.add(path);
      } else if (!boundaries.isForbidden(path) && !boundaries.isIgnored(path)) {
        added |= !named.containsKey(path);
        named.merge(path, name.namedBy(), (first, later) -> first.isEmpty() ? later : first);
        addTree(path);
        Path folder = requireNonNull(path.getParent());
        if (boundaries.contains(folder, true)) {
          namesIn
              .computeIfAbsent(folder, unused -> ConcurrentHashMap.newKeySet())
              .add(path.getFileName().toString());
        }
      }
    }
    return added;
  }

  private void addTree(Path path) {
    trees.add(path);
    for (Path above = path.getParent();
        above != null && boundaries.contains(above, true) && foldersAboveNamed.add(above); ) {
      above = above.getParent();
    }
  }

  /** Returns the paths that the arguments and variables name. */
  Set<Path> namedInLaunch() {
    return namedInLaunch;
  }

  /** Returns the flag or variable that names a path, or the empty string. */
  String namedBy(Path path) {
    return named.getOrDefault(path, "");
  }

  /** Returns the working folder and the named paths that are not watched. */
  Set<Path> leftOut() {
    return leftOut;
  }

  /**
   * Returns the folders to list; those that {@link #descendsInto} admits follow from them. Each may
   * be missing.
   */
  Set<Path> startFolders(Disk disk) {
    var folders = new HashSet<Path>();
    var parents = new HashSet<Path>();
    if (typed != null) {
      folders.add(boundaries.cwd());
    }
    for (Path tree : trees) {
      Path parent = tree.getParent();
      if (parent == null
          || !(namesIn.containsKey(parent) || boundaries.rules().watched().contains(tree))) {
        folders.add(tree);
      } else {
        parents.add(parent);
      }
    }
    for (Path parent : parents) {
      Path existing = parent;
      while (disk.status(existing) == null && existing.getParent() != null) {
        existing = existing.getParent();
      }
      folders.add(existing);
    }
    return folders;
  }

  boolean descendsInto(Path folder) {
    return (inTree(folder) || foldersAboveNamed.contains(folder))
        && !Boundaries.isGit(folder)
        && !isExcluded(folder);
  }

  /** Returns whether a change at this path is the call's to record and to replay. */
  boolean covers(Path path, boolean isFolder) {
    return (inTree(path) || (isFolder ? foldersAboveNamed.contains(path) : isNamesake(path)))
        && !isExcluded(path);
  }

  private boolean isExcluded(Path path) {
    return boundaries.isForbidden(path) || boundaries.isIgnored(path);
  }

  private boolean inTree(Path path) {
    Path parent = path.getParent();
    return trees.contains(path)
        || isTyped(path)
        || (parent != null && !boundaries.isTooWide(path) && holdsWatched(parent));
  }

  /** Remembers the answers that are yes, as more paths may be named later. */
  private boolean holdsWatched(Path folder) {
    if (!foldersInTrees.contains(folder) && inTree(folder)) {
      foldersInTrees.add(folder);
    }
    return foldersInTrees.contains(folder);
  }

  /**
   * Returns whether the call names a path, a namesake of it, or a folder above it that does not
   * also hold {@code otherCwd}.
   */
  boolean names(Path path, Path otherCwd) {
    for (Path each = path; each != null && !otherCwd.startsWith(each); each = each.getParent()) {
      if (named.containsKey(each)) {
        return true;
      }
    }
    return isNamesake(path);
  }

  boolean names(Path path) {
    return names(path, boundaries.cwd());
  }

  /**
   * Programs name what they make after what they were given: {@code key.pub} for {@code key},
   * {@code a.o} for {@code a.c}, {@code a} for {@code a.gz}.
   */
  private boolean isNamesake(Path path) {
    Set<String> names = path.getParent() == null ? null : namesIn.get(path.getParent());
    return names != null
        && names.stream().anyMatch(name -> isNamesake(path.getFileName().toString(), name));
  }

  private static boolean isNamesake(String other, String name) {
    int dot = name.lastIndexOf('.');
    String stem = dot > 0 && name.length() - dot <= 5 ? name.substring(0, dot) : name;
    return other.equals(stem)
        || other.startsWith(stem + ".")
        || (other.startsWith(name)
            && (other.length() == name.length()
                || !Character.isLetterOrDigit(other.charAt(name.length()))
                || name.endsWith("-")
                || name.endsWith("_")));
  }
}
