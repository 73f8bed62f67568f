package dev.ccontrol.replay.internal.paths;

import dev.ccontrol.replay.spi.Host;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The folders in which one call's temporary files are made, and the rule for which paths below them
 * are temporary names. Paths here have one char per byte. Immutable.
 */
final class TemporaryRoots {
  /** bats makes these folders for all to read, and names them after a test's place in the run. */
  private static final List<String> RUNNER_FOLDERS =
      List.of("BATS_TEST_TMPDIR", "BATS_FILE_TMPDIR");

  private static final Pattern FINAL_SLASHES = Pattern.compile("/+$");
  private static final List<String> SYSTEM_ROOTS = List.of("/tmp", "/var/tmp");

  /**
   * One component of a path in a text.
   *
   * @param parent the real path of the folder that holds it
   * @param start where it begins
   * @param limit the furthest that it could reach, if it has spaces or the like
   */
  record Component(String parent, int start, int limit) {}

  /**
   * A path below a root, in a text.
   *
   * @param start where it begins
   * @param components those below the root, apart from any that lead into the project or home
   *     folder
   */
  record Mention(int start, List<Component> components) {}

  private final Host host;

  /** The real path of each way to write a root. */
  private final Map<String, String> spellings = new LinkedHashMap<>();

  /** The project and the home folder, which have placeholders of their own. */
  private final Set<String> ownFolders = new HashSet<>();

  private final Set<String> runnerFolders = new HashSet<>();

  TemporaryRoots(Host host, Map<String, String> environment) {
    this.host = host;
    var roots = new ArrayList<>(SYSTEM_ROOTS);
    roots.add(tmpdir(environment));
    roots.add(tmpdir(host.environment()));
    host.temporaryRoots().forEach(root -> roots.add(root.toString()));
    for (String root : roots) {
      String real = real(PathText.encode(root));
      if (real.length() > 1) {
        spellings.put(PathText.encode(root), real);
        spellings.put(real, real);
      }
    }
    ownFolders.add(PathText.encode(host.workingFolder().toString()));
    ownFolders.add(PathText.encode(host.realPath(host.home()).toString()));
    for (String variable : RUNNER_FOLDERS) {
      if (environment.getOrDefault(variable, "").startsWith("/")) {
        runnerFolders.add(real(PathText.encode(environment.getOrDefault(variable, ""))));
      }
    }
  }

  /** Returns where a program with these variables makes its temporary files. */
  static String tmpdir(Map<String, String> environment) {
    String value = FINAL_SLASHES.matcher(environment.getOrDefault("TMPDIR", "")).replaceFirst("");
    return value.startsWith("/") ? value : SYSTEM_ROOTS.get(0);
  }

  /** Returns whether a folder is the same on every machine. */
  static boolean isSystemRoot(String folder) {
    return SYSTEM_ROOTS.contains(folder);
  }

  /** Returns a path with its links resolved. */
  String real(String path) {
    return pathOf(path).map(each -> PathText.encode(host.realPath(each).toString())).orElse(path);
  }

  Host.@Nullable Entry inspect(String path) {
    return pathOf(path).flatMap(host::inspect).orElse(null);
  }

  /** Returns a path, which here has its ordinary chars, without its {@code ..} components. */
  static String normalized(String path) {
    return pathOf(PathText.encode(path)).map(each -> each.normalize().toString()).orElse(path);
  }

  private static Optional<Path> pathOf(String path) {
    try {
      return Optional.of(Path.of(PathText.decode(path)));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  boolean isRoot(String realPath) {
    return spellings.containsValue(realPath);
  }

  /** Returns the paths below a root that a text holds, in order. The innermost root counts. */
  List<Mention> mentions(String text) {
    var longest = new TreeMap<Integer, Map.Entry<String, String>>();
    for (Map.Entry<String, String> root : spellings.entrySet()) {
      String prefix = root.getKey() + "/";
      for (int at = text.indexOf(prefix); at >= 0; at = text.indexOf(prefix, at + 1)) {
        if (PathText.startsPath(text, at)) {
          longest.merge(
              at,
              root,
              (one, other) -> one.getKey().length() > other.getKey().length() ? one : other);
        }
      }
    }
    var mentions = new ArrayList<Mention>(longest.size());
    longest.forEach(
        (at, root) ->
            mentions.add(
                new Mention(at, components(text, at + root.getKey().length(), root.getValue()))));
    return mentions;
  }

  private List<Component> components(String text, int from, String root) {
    var components = new ArrayList<Component>();
    String parent = root;
    boolean temporary = true;
    int at = from;
    while (text.startsWith("/", at)) {
      int start = at + 1;
      at = PathText.endOfSegment(text, start);
      String name = text.substring(start, at);
      if (name.equals("..")) {
        break;
      }
      if (!name.isEmpty() && !name.equals(".")) {
        String word = parent + "/" + text.substring(start, PathText.endOfWord(text, start));
        if (ownFolders.contains(word) || ownFolders.contains(parent + "/" + name)) {
          components.clear();
          temporary = false;
        } else if (temporary) {
          components.add(new Component(parent, start, at));
        }
        parent = parent + "/" + name;
        temporary |= isRoot(parent);
      }
    }
    return components;
  }

  /** Returns a component's name: as much as names something on disk, else one word. */
  String nameAt(String text, Component component) {
    String word = text.substring(component.start, PathText.endOfWord(text, component.start));
    String whole = text.substring(component.start, component.limit);
    return !whole.equals(word) && inspect(component.parent + "/" + whole) != null ? whole : word;
  }

  /**
   * Returns whether a name that a caller gives is a temporary one: it is right in a root, or it is
   * a private folder further down, or a private file there that mktemp or the like has made.
   */
  boolean isTemporary(String parent, String name) {
    if (name.isEmpty()) {
      return false;
    }
    String stem = name.substring(0, NameShape.stemLength(name));
    if (isRoot(parent)) {
      return !ownFolders.contains(parent) || NameShape.looksRandom(stem);
    }
    String path = parent + "/" + name;
    Host.Entry entry = inspect(path);
    return runnerFolders.contains(path)
        || (entry != null
            && entry.ownerOnly()
            && (entry.folder() || NameShape.isFromTemplate(stem)));
  }
}
