package dev.ccontrol.replay.internal.paths;

import static dev.ccontrol.replay.internal.paths.PathText.decode;
import static dev.ccontrol.replay.internal.paths.PathText.encode;

import dev.ccontrol.replay.internal.paths.TemporaryRoots.Component;
import dev.ccontrol.replay.internal.paths.TemporaryRoots.Mention;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.tape.TemporaryName.Renew;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Learns the temporary names of a call while it is recorded, when the disk still shows which
 * folders are private and which are new. Thread-safe.
 *
 * <p>Each name that the caller gives is learned. A name that the program shows first is learned
 * only if it looks random, since {@code /tmp/mysql.sock} must replay as it is.
 */
public final class TemporaryNameLearner {
  /** The kernel stamps files by a clock that is up to one tick behind. */
  private static final Duration CLOCK_TICK = Duration.ofMillis(10);

  /** A line that is longer is searched before its end has come. */
  private static final int LONGEST_LINE = 1 << 16;

  private static final int LONGEST_PATH = 4096;

  private final TemporaryPaths paths;
  private final TemporaryNames names;
  private final Set<String> given = new TreeSet<>();
  private final Map<String, String> variables = new HashMap<>();

  /** The names that the program showed first, each with its extension. */
  private final Map<String, String> shown = new LinkedHashMap<>();

  /** The given files that hold each name, with its place among the names there. */
  private final Map<String, Map<String, Integer>> files = new HashMap<>();

  /** The names that a path such as {@code ../out} leads into, as seen from the working folder. */
  private final Map<String, String> relative = new HashMap<>();

  private final Set<String> madeUp = new HashSet<>();
  private final StringBuilder inputLine = new StringBuilder();
  private final Map<Channel, StringBuilder> outputLines = new EnumMap<>(Channel.class);
  private Instant startedAt = Instant.MAX;

  public TemporaryNameLearner(TemporaryPaths paths) {
    this.paths = paths;
    this.names = paths.names();
  }

  /** Learns the names in a launch, and those in the variables that it inherits. */
  public synchronized void start(
      Launch launch, String cwd, Map<String, String> environment, Instant now) {
    startedAt = now.minus(CLOCK_TICK);
    for (String arg : launch.args()) {
      given(arg);
      String first = arg.replaceFirst("^(?:-[^=]*=)?(?:\\./)?([^/]*)(?s:.*)", "$1");
      if (NameShape.looksRandom(first)) {
        given(cwd + "/" + first);
      }
      learnRelative(arg.replaceFirst("^-[^=]*=", ""), cwd);
    }
    given(cwd);
    new TreeMap<>(environment)
        .forEach(
            (variable, value) -> {
              String name = value.startsWith("/") ? paths.nameAround(value) : null;
              if (name != null && !variable.endsWith("PWD")) {
                variables.putIfAbsent(add(name), variable);
              }
            });
    launch.env().values().forEach(value -> learnGiven(encode(value)));
  }

  private void learnRelative(String word, String cwd) {
    String name =
        word.startsWith("../")
            ? paths.nameAround(TemporaryRoots.normalized(cwd + "/" + word))
            : null;
    if (name != null) {
      relative.put(add(name), "{{cwd}}/" + Path.of(cwd).relativize(Path.of(name)));
    }
  }

  /**
   * Learns the names that {@link TemporaryPaths#namesIn} has found in a file that the program is
   * given.
   */
  public synchronized void givenInFile(String file, List<String> found) {
    for (int place = 0; place < found.size(); place++) {
      files.computeIfAbsent(add(found.get(place)), unused -> new TreeMap<>()).put(file, place);
    }
  }

  private String add(String name) {
    String realPath = encode(paths.realPath(name));
    names.add(realPath, encode(name));
    return realPath;
  }

  /** Learns the names in a text that the program is given. */
  public synchronized void given(String text) {
    given.addAll(learnGiven(encode(text)));
  }

  /** Takes the next bytes of input. */
  public synchronized void input(Bytes data) {
    for (String lines : completeLines(inputLine, data)) {
      given.addAll(learnGiven(lines));
    }
  }

  /** Takes the next bytes of output. */
  public synchronized void output(Channel channel, Bytes data) {
    for (String lines :
        completeLines(outputLines.computeIfAbsent(channel, unused -> new StringBuilder()), data)) {
      learnShown(lines);
    }
  }

  /** Learns the names in a text that the program has written elsewhere than to its output. */
  public synchronized void wrote(Bytes text) {
    learnShown(text.latin1());
  }

  /** Searches the last lines, and looks again for what the program announced before it made it. */
  public synchronized void finish() {
    given.addAll(learnGiven(inputLine.toString()));
    outputLines.values().forEach(line -> learnShown(line.toString()));
    shown.forEach(
        (realPath, extension) -> {
          if (isNewAndPrivate(paths.roots().inspect(realPath + extension))) {
            madeUp.add(realPath);
          }
        });
  }

  /**
   * Adds bytes to an unfinished line, and takes out the lines that they finish. The first comes
   * apart from the others, so that a long output is copied only once.
   */
  private static List<String> completeLines(StringBuilder line, Bytes data) {
    int end = data.length();
    while (end > 0 && !endsLine(data.get(end - 1))) {
      end--;
    }
    if (end == 0) {
      line.append(data.latin1());
      if (line.length() < LONGEST_LINE) {
        return List.of();
      }
      String part = line.toString();
      line.delete(0, line.length() - LONGEST_PATH);
      return List.of(part);
    }
    int firstEnd = 1;
    while (!endsLine(data.get(firstEnd - 1))) {
      firstEnd++;
    }
    String first = line.append(data.slice(0, firstEnd).latin1()).toString();
    line.setLength(0);
    line.append(data.slice(end, data.length()).latin1());
    return firstEnd == end ? List.of(first) : List.of(first, data.slice(firstEnd, end).latin1());
  }

  private static boolean endsLine(int b) {
    return b == '\n' || b == '\r' || b == 0;
  }

  private List<String> learnGiven(String text) {
    if (text.indexOf('/') < 0) {
      return List.of();
    }
    TemporaryRoots roots = paths.roots();
    for (Mention mention : roots.mentions(text)) {
      for (Component component : mention.components()) {
        int known = paths.endOfKnown(text, component);
        String name = roots.nameAt(text, component);
        String path = component.parent() + "/" + name;
        if (known > 0) {
          add(text, mention, component, known - component.start());
        } else if (!names.isOrdinary(path) && roots.isTemporary(component.parent(), name)) {
          add(text, mention, component, NameShape.stemLength(name));
        } else {
          names.addOrdinary(path);
        }
      }
    }
    // The folders around a name are names too, but the caller gave only the innermost.
    var innermost = new HashMap<Integer, String>();
    paths.find(text).stream()
        .filter(found -> found.form() != Placeholder.Form.NAME)
        .forEach(found -> innermost.put(found.start(), found.realPath()));
    return List.copyOf(innermost.values());
  }

  private void learnShown(String text) {
    TemporaryRoots roots = paths.roots();
    for (Mention mention : roots.mentions(text)) {
      for (Component component : mention.components()) {
        String name =
            text.substring(component.start(), PathText.endOfWord(text, component.start()));
        String stem = name.substring(0, NameShape.stemLength(name));
        boolean inRoot = roots.isRoot(component.parent());
        if ((inRoot ? NameShape.looksRandom(stem) : NameShape.isFromTemplate(stem))
            && paths.endOfKnown(text, component) == 0) {
          Host.Entry entry = roots.inspect(component.parent() + "/" + name);
          if ((entry == null && (inRoot || stem.contains("tmp")))
              || isNewAndPrivate(entry)
              || (inRoot && entry != null && isNew(entry))) {
            String realPath = add(text, mention, component, stem.length());
            shown.put(realPath, name.substring(stem.length()));
            if (isNewAndPrivate(entry)) {
              madeUp.add(realPath);
            }
          }
        }
      }
    }
  }

  private boolean isNew(Host.Entry entry) {
    return !entry.changed().isBefore(startedAt);
  }

  private boolean isNewAndPrivate(Host.@Nullable Entry entry) {
    return entry != null && entry.ownerOnly() && isNew(entry);
  }

  private String add(String text, Mention mention, Component component, int length) {
    int end = component.start() + length;
    String realPath = component.parent() + "/" + text.substring(component.start(), end);
    names.add(realPath, text.substring(mention.start(), end));
    return realPath;
  }

  /** Returns the real paths of the names that the program showed first, each with its extension. */
  public synchronized Map<String, String> shownFirst() {
    var decoded = new LinkedHashMap<String, String>();
    shown.forEach((realPath, extension) -> decoded.put(decode(realPath), extension));
    return decoded;
  }

  /**
   * Describes, for the call's tape, those of its names that the launch and the input do not give
   * first.
   *
   * @param portable puts placeholders in the path of a folder
   */
  public synchronized List<TemporaryName> describe(
      List<TemporaryPaths.Occurrence> used, UnaryOperator<String> portable) {
    var described = new ArrayList<TemporaryName>();
    for (String realPath :
        used.stream().map(TemporaryPaths.Occurrence::realPath).distinct().toList()) {
      TemporaryName name = describe(realPath, portable);
      if (files.containsKey(realPath)) {
        files
            .get(realPath)
            .forEach(
                (file, place) ->
                    described.add(
                        new TemporaryName(
                            name.number(),
                            name.example(),
                            name.renew(),
                            name.env(),
                            portable.apply(file),
                            place)));
      } else if (!given.contains(realPath) || shown.containsKey(realPath)) {
        described.add(name);
      }
    }
    return described;
  }

  private TemporaryName describe(String realPath, UnaryOperator<String> portable) {
    int number = names.numberOf(realPath);
    if (relative.containsKey(realPath) && !relative.get(realPath).endsWith("/")) {
      return new TemporaryName(number, relative.get(realPath), Renew.NEVER, null);
    }
    for (String inside : given) {
      if (inside.startsWith(realPath + "/") && names.numberOf(inside) > 0) {
        return new TemporaryName(
            number,
            Placeholder.forTemporary(names.numberOf(inside), Placeholder.Form.PATH)
                + inside.substring(realPath.length()).replaceAll("/[^/]*", "/.."),
            Renew.NEVER,
            null);
      }
    }
    String path = decode(Objects.requireNonNullElse(names.spelling(realPath), realPath));
    int slash = path.lastIndexOf('/');
    String folder = path.substring(0, slash).replaceFirst("/+$", "");
    boolean fresh = madeUp.contains(realPath);
    return new TemporaryName(
        number,
        (fresh && folder.equals(paths.tmpdir()) ? "{{tmpdir}}" : portable.apply(folder))
            + path.substring(slash),
        fresh ? Renew.ALWAYS : shown.containsKey(realPath) ? Renew.IF_TAKEN : Renew.NEVER,
        variables.get(realPath));
  }
}
