package dev.ccontrol.replay.internal.paths;

import static dev.ccontrol.replay.internal.paths.PathText.decode;
import static dev.ccontrol.replay.internal.paths.PathText.encode;

import dev.ccontrol.replay.internal.paths.TemporaryRoots.Component;
import dev.ccontrol.replay.internal.paths.TemporaryRoots.Mention;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One call's view of its scope's temporary names: where they stand in a text, and which paths can
 * be one. Thread-safe.
 */
public final class TemporaryPaths {
  /**
   * A known name in a text that has one char per byte.
   *
   * @param realPath the name, as {@link TemporaryNames} knows it
   */
  public record Occurrence(int start, int end, String realPath, Placeholder.Form form) {
    public Occurrence inForm(Placeholder.Form other) {
      return new Occurrence(start, end, realPath, other);
    }
  }

  private final Host host;
  private final Map<String, String> environment;
  private final TemporaryNames names;
  private final Map<String, String> renewed = new ConcurrentHashMap<>();
  private volatile @Nullable TemporaryRoots roots;

  public TemporaryPaths(Host host, Map<String, String> environment, TemporaryNames names) {
    this.host = host;
    this.environment = environment;
    this.names = names;
  }

  /** The roots are looked up late, since most replays never need them. */
  TemporaryRoots roots() {
    TemporaryRoots known = roots;
    if (known == null) {
      known = new TemporaryRoots(host, environment);
      roots = known;
    }
    return known;
  }

  public TemporaryNames names() {
    return names;
  }

  /** Returns the folder that the call's TMPDIR names, else /tmp. */
  public String tmpdir() {
    return TemporaryRoots.tmpdir(environment);
  }

  /** Returns whether {@link #tmpdir} may be another folder on another machine. */
  public boolean hasOwnTmpdir() {
    return !TemporaryRoots.isSystemRoot(tmpdir());
  }

  /** Returns whether the scope has any temporary name. */
  public boolean anyKnown() {
    return !names.isEmpty();
  }

  /** Returns where the known names stand in a text. Some may overlap. */
  public List<Occurrence> find(String text) {
    if (!anyKnown()) {
      return List.of();
    }
    var found = new ArrayList<Occurrence>();
    for (Mention mention : roots().mentions(text)) {
      for (Component component : mention.components()) {
        int end = endOfKnown(text, component);
        if (end > 0) {
          String path = component.parent() + "/" + text.substring(component.start(), end);
          boolean resolved =
              text.substring(mention.start(), end).equals(path)
                  && !path.equals(names.spelling(path));
          found.add(
              new Occurrence(
                  mention.start(),
                  end,
                  path,
                  resolved ? Placeholder.Form.REAL : Placeholder.Form.PATH));
        }
      }
    }
    for (String path : names.randomOnes()) {
      String name = path.substring(path.lastIndexOf('/') + 1);
      for (int at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
        if (PathText.startsName(text, at) && !PathText.isLetterOrDigit(text, at + name.length())) {
          found.add(new Occurrence(at, at + name.length(), path, Placeholder.Form.NAME));
        }
      }
    }
    return found;
  }

  /**
   * Returns where a text has names that look random or are private, whether or not they are known.
   * Some may overlap.
   */
  public List<Occurrence> findByLooks(String text) {
    var found = new ArrayList<Occurrence>();
    for (Mention mention : roots().mentions(text)) {
      for (Component each : mention.components()) {
        String name = roots().nameAt(text, each);
        String stem = name.substring(0, NameShape.stemLength(name));
        Host.Entry entry = roots().inspect(each.parent() + "/" + name);
        // A file's digest may be made after the program has removed the private folder that it
        // names.
        boolean wasPrivate =
            entry == null
                && !roots().isRoot(each.parent())
                && names.spelling(each.parent() + "/" + stem) != null;
        if (wasPrivate
            || (roots().isTemporary(each.parent(), name)
                && (NameShape.looksRandom(stem) || (entry != null && entry.ownerOnly())))) {
          found.add(
              new Occurrence(
                  mention.start(),
                  each.start() + stem.length(),
                  each.parent() + "/" + stem,
                  Placeholder.Form.PATH));
        }
      }
    }
    return found;
  }

  /**
   * Returns the end of the known name with which a component begins, or 0. Programs derive names
   * such as {@code NAME.gz} and {@code NAME-journal} from the one that they were given.
   */
  int endOfKnown(String text, Component component) {
    int word = PathText.endOfWord(text, component.start());
    for (int end = component.limit(); end > component.start(); end--) {
      if (!PathText.isLetterOrDigit(text, end)) {
        String name = text.substring(component.start(), end);
        if (names.spelling(component.parent() + "/" + name) != null
            && (end >= word || isDerived(text.substring(component.start(), word), name))) {
          return end;
        }
      }
    }
    return 0;
  }

  private static boolean isDerived(String whole, String name) {
    return NameShape.stemLength(whole) <= name.length()
        || (NameShape.looksRandom(name) && !NameShape.looksRandom(whole.substring(name.length())));
  }

  /** Returns the placeholder of a known name, which gets a number if it has none. */
  public String placeholderFor(Occurrence occurrence) {
    return Placeholder.forTemporary(names.assignNumber(occurrence.realPath), occurrence.form);
  }

  /**
   * Returns whether a path that a caller gives can stand for a temporary name.
   *
   * @param following the text after it, with one char per byte, which may begin with an extension
   */
  public boolean accepts(String path, String following) {
    String stem = encode(path);
    String text = stem + following.substring(0, PathText.endOfWord(following, 0));
    for (Mention mention : roots().mentions(text)) {
      for (Component last : mention.start() == 0 ? mention.components() : List.<Component>of()) {
        if (last.limit() == text.length() && last.start() < stem.length()) {
          String name = text.substring(last.start());
          if (roots().nameAt(text, last).equals(name)
              && NameShape.stemLength(name) + last.start() >= stem.length()
              && roots().isTemporary(last.parent(), name)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Returns the temporary name in which a path lies, as it is written there; or null. */
  public @Nullable String nameAround(String path) {
    String text = encode(path);
    int end = 0;
    for (Mention mention : roots().mentions(text)) {
      for (Component each : mention.start() == 0 ? mention.components() : List.<Component>of()) {
        String name = roots().nameAt(text, each);
        if (roots().isTemporary(each.parent(), name)) {
          end = Math.max(end, each.start() + NameShape.stemLength(name));
        }
      }
    }
    return end == 0 ? null : decode(text.substring(0, end));
  }

  /** Writes a name's path in one of its forms. */
  public String inForm(String path, Placeholder.Form form) {
    return switch (form) {
      case PATH -> path;
      case REAL -> realPath(path);
      case NAME -> path.substring(path.lastIndexOf('/') + 1);
    };
  }

  /** Returns a name's path with the links resolved that lead to its folder. */
  public String realPath(String path) {
    int slash = path.lastIndexOf('/');
    return slash <= 0
        ? path
        : decode(roots().real(encode(path.substring(0, slash)))) + path.substring(slash);
  }

  /** Returns the path that the scope has for a number, as it was first written; or null. */
  public @Nullable String pathOf(int number) {
    String path = names.pathOf(number);
    return path == null ? null : decode(Objects.requireNonNullElse(names.spelling(path), path));
  }

  /** Returns the paths that the scope has, by their numbers. */
  public Map<Integer, String> numbered() {
    var all = new TreeMap<Integer, String>();
    names.numbers().forEach(number -> all.put(number, Objects.requireNonNull(pathOf(number))));
    return all;
  }

  /** Returns the number that the scope has for a path, or 0. */
  public int numberOf(String path) {
    return names.numberOf(encode(realPath(path)));
  }

  /** Gives a path a number for the rest of the scope, unless either is taken. */
  public void bind(int number, String path) {
    names.bind(number, encode(realPath(path)), encode(path));
  }

  /** Returns whether a replay of a tape may use a path for a number. */
  public boolean mayBind(int number, String path, TapeMeta tape) {
    return names.mayBind(number, encode(realPath(path)), tape.parallel());
  }

  /** Binds a path that a replay of a tape has used. */
  public void bindReplayed(int number, String path, TapeMeta tape) {
    names.bindReplayed(number, encode(realPath(path)), encode(path), tape.parallel());
  }

  /** Returns the path that this call's replay shows for a recorded one; the same each time. */
  public String renewed(int number, String recorded, TemporaryName.Renew renew) {
    return renewed.computeIfAbsent(number + recorded, key -> renewed(recorded, renew));
  }

  private String renewed(String recorded, TemporaryName.Renew renew) {
    String example = recorded.contains("/..") ? TemporaryRoots.normalized(recorded) : recorded;
    int name = example.lastIndexOf('/') + 1;
    String stem = example.substring(name);
    String path = example;
    boolean again =
        renew == TemporaryName.Renew.ALWAYS
            || (renew == TemporaryName.Renew.IF_TAKEN && isTaken(path));
    // The attempts are limited, since an example that was edited by hand may allow few names.
    for (int attempt = 0; again && attempt < 100; attempt++) {
      path = example.substring(0, name) + NameShape.another(stem, host.randomBits());
      again = isTaken(path);
    }
    return path;
  }

  private boolean isTaken(String path) {
    return numberOf(path) > 0 || roots().inspect(encode(path)) != null;
  }

  /**
   * Returns the different temporary names in a file's text, in order, as they are written there.
   */
  public List<String> namesIn(Bytes file) {
    String text = file.latin1();
    var innermost = new TreeMap<Integer, Integer>();
    findByLooks(text).forEach(found -> innermost.merge(found.start(), found.end(), Math::max));
    return innermost.entrySet().stream()
        .map(span -> decode(text.substring(span.getKey(), span.getValue())))
        .distinct()
        .toList();
  }
}
