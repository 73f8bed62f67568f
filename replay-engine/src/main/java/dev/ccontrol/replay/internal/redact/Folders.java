package dev.ccontrol.replay.internal.redact;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.paths.PathText;
import dev.ccontrol.replay.internal.paths.TemporaryNameLearner;
import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.internal.paths.TemporaryPaths;
import dev.ccontrol.replay.internal.paths.TemporaryPaths.Occurrence;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.CwdMode;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The folders of one launch that differ from machine to machine, its temporary names, and their
 * placeholders. Thread-safe.
 */
public final class Folders {
  /**
   * One way to write a folder.
   *
   * @param path one char per byte
   * @param replayed whether the placeholder expands to this spelling, so that output may hold it
   */
  private record Spelling(String path, String placeholder, boolean replayed) {}

  private final Map<String, Path> values = new LinkedHashMap<>();
  private final List<Spelling> spellings = new ArrayList<>();
  private final String storedCwd;
  private final boolean portable;
  private final TemporaryPaths temporaryPaths;
  private final TemporaryNameLearner learner;

  /** {@code environment} is all the variables that the launch's program gets. */
  public Folders(
      Host host,
      Launch launch,
      Map<String, String> environment,
      CwdMode mode,
      TemporaryNames names) {
    portable = mode != CwdMode.EXACT;
    temporaryPaths = new TemporaryPaths(host, environment, names);
    learner = new TemporaryNameLearner(temporaryPaths);
    Path project = host.workingFolder();
    Path given = launch.cwd() == null ? project : project.resolve(launch.cwd());
    Path cwd = launch.cwd() == null ? project : host.realPath(given);
    Path home = host.realPath(host.home());
    Path temporary = temporaryFolderOf(cwd, host.temporaryRoots());
    values.put("cwd", cwd);
    values.put("project", project);
    values.put("home", host.home());
    values.put(
        "tmp",
        temporary != null
            ? temporary
            : host.temporaryRoots().stream().findFirst().orElse(Path.of("/tmp")));
    if (!portable) {
      storedCwd = Lookalikes.escape(cwd.toString());
      return;
    }
    int inProject = depthAround(cwd, project);
    int inHome = depthAround(cwd, home);
    int inTemporary = temporary == null ? 0 : temporary.getNameCount();
    boolean relative =
        cwd.equals(project) || (inProject > 0 && inProject >= Math.max(inHome, inTemporary));
    spell("cwd", cwd);
    spell("cwd", given.normalize());
    spell("project", project);
    spell("home", host.home());
    spell("home", home);
    if (temporaryPaths.hasOwnTmpdir()) {
      spell("tmpdir", temporaryPaths.tmpdir(), true);
    }
    if (relative) {
      storedCwd = cwd.equals(project) ? "." : Lookalikes.escape(project.relativize(cwd).toString());
    } else if (temporary != null && inTemporary > inHome) {
      storedCwd = below("tmp", temporary, cwd);
      spell("tmp", temporary);
    } else {
      storedCwd = inHome > 0 ? below("home", home, cwd) : Lookalikes.escape(cwd.toString());
    }
  }

  /**
   * Returns the folder made in a temporary root that holds a path, or the root if it is the path.
   */
  private static @Nullable Path temporaryFolderOf(Path path, List<Path> roots) {
    int depth = 0;
    for (Path root : roots) {
      depth = Math.max(depth, depthAround(path, root));
    }
    return depth == 0
        ? null
        : requireNonNull(path.getRoot())
            .resolve(path.subpath(0, Math.min(depth + 1, path.getNameCount())));
  }

  private static int depthAround(Path path, Path folder) {
    return path.startsWith(folder) ? folder.getNameCount() : 0;
  }

  private static String below(String name, Path folder, Path path) {
    return "{{"
        + name
        + "}}"
        + Lookalikes.escape(path.toString().substring(folder.toString().length()));
  }

  private void spell(String name, Path folder) {
    spell(name, folder.toString(), folder.equals(values.get(name)));
  }

  private void spell(String name, String folder, boolean replayed) {
    String path = PathText.encode(Lookalikes.escape(folder));
    var spelling = new Spelling(path, "{{" + name + "}}", replayed);
    for (Spelling known : spellings) {
      if (known.path.equals(path) && (known.replayed || !replayed)) {
        return;
      }
    }
    if (folder.startsWith("/") && folder.length() > 1) {
      spellings.add(spelling);
    }
  }

  /**
   * Returns the working folder as a tape stores it, but with {@code {{tmp}}} for a temporary name,
   * as in format 1.
   */
  public String storedCwd() {
    return storedCwd;
  }

  /**
   * Returns what {@code cwd}, {@code home}, {@code project}, {@code tmp} or {@code tmpdir} stands
   * for here.
   */
  public String valueOf(String placeholderName) {
    return placeholderName.equals("tmpdir")
        ? temporaryPaths.tmpdir()
        : requireNonNull(values.get(placeholderName), placeholderName).toString();
  }

  public TemporaryPaths temporaryPaths() {
    return temporaryPaths;
  }

  /** Returns what a recording tells of all that it sees, so that its temporary names are known. */
  public TemporaryNameLearner learner() {
    return learner;
  }

  /** Replaces the folders and temporary names in a text whose look-alikes are escaped. */
  public String abstracted(String text) {
    return new Editor(temporaryPaths::placeholderFor).edit(text);
  }

  /** Returns arguments as they are on every run: each temporary name becomes {@code {{tmp}}}. */
  public List<String> withoutNumbers(List<String> args) {

    args.forEach(learner::given);
    return args.stream().map(new Editor(occurrence -> "{{tmp}}")::edit).toList();
  }

  /** As {@link #abstracted(String)}, but as in format 1, which has no temporary names. */
  public String withoutTemporaryNames(String text) {
    return new Editor(null).edit(text);
  }

  /** Returns a tape of this call with its temporary names spelled out, as format 1 has them. */
  public Tape withoutTemporaryNames(Tape abstracted) {
    Tape spelledOut =
        TapeRewriter.rewrite(
            abstracted, (text, place) -> text.search(ByteStream.CONTEXT, this::spellOut));
    Tape tape = TapeRewriter.rewrite(spelledOut, new Editor(null));
    String cwd = tape.meta().cwd();
    return cwd != null && cwd.startsWith("{{tmp:")
        ? tape.withMeta(tape.meta().toBuilder().cwd(storedCwd).build())
        : tape;
  }

  private List<Edit> spellOut(String text) {
    var edits = new ArrayList<Edit>();
    for (Placeholder found : Placeholder.findAll(text)) {
      String path = temporaryPaths.pathOf(found.temporaryNumber());
      if (path != null || (found.name().equals("tmpdir") && !found.escaped())) {
        String value = path == null ? valueOf("tmpdir") : temporaryPaths.inForm(path, found.form());
        edits.add(new Edit(found.start(), found.end(), () -> PathText.encode(value)));
      }
    }
    return edits;
  }

  /** Returns the working folder as a new tape stores it. */
  public String abstractedCwd() {
    String cwd = PathText.encode(Lookalikes.escape(valueOf("cwd")));
    return (portable ? temporaryPaths.find(cwd) : List.<Occurrence>of())
        .stream()
            .filter(found -> found.start() == 0 && found.form() != Placeholder.Form.NAME)
            .max(Comparator.comparingInt(Occurrence::end))
            .map(
                found ->
                    temporaryPaths.placeholderFor(found.inForm(Placeholder.Form.PATH))
                        + PathText.decode(cwd.substring(found.end())))
            .orElse(storedCwd);
  }

  /**
   * Returns a file's text, whose look-alikes are escaped, as it is on every run. A recording and a
   * replay learn temporary names at different times, so here they are told by their looks.
   */
  public Bytes comparable(Bytes text) {
    var folders = new Editor(null);
    Function<String, List<Edit>> search =
        window -> {
          var edits = new ArrayList<>(folders.find(window, EditFinder.Place.FILE));
          temporaryPaths
              .findByLooks(window)
              .forEach(found -> edits.add(new Edit(found.start(), found.end(), () -> "{{tmp}}")));
          return Edit.outsidePlaceholders(window, edits);
        };
    return portable
        ? FileRewriter.rewrite(text, (stream, place) -> stream.search(ByteStream.CONTEXT, search))
        : text;
  }

  /**
   * Replaces the folders and temporary names in a tape, and sets its working folder unless that
   * holds a masked secret.
   */
  public Tape abstracted(Tape tape) {
    learner.finish();
    String cwd = tape.meta().cwd();
    boolean masked =
        cwd != null
            && Placeholder.findAll(cwd).stream().anyMatch(found -> found.secretNumber() > 0);
    String stored = masked ? cwd : abstractedCwd();
    var used = new ArrayList<Occurrence>();
    Tape result =
        portable
            ? TapeRewriter.rewrite(
                tape,
                new Editor(
                    found -> {
                      used.add(found);
                      return temporaryPaths.placeholderFor(found);
                    }))
            : tape;
    return result.withMeta(
        result.meta().toBuilder()
            .cwd(stored)
            .temporary(learner.describe(used, this::abstracted))
            .build());
  }

  /** Finds the folders and temporary names in the parts of a tape. */
  private final class Editor implements EditFinder {
    /** Gives the placeholder of a temporary name; null if those are to stay. */
    private final @Nullable Function<Occurrence, String> names;

    Editor(@Nullable Function<Occurrence, String> names) {
      this.names = portable ? names : null;
    }

    @Override
    public List<Edit> edits(ByteStream text, Place place) {
      List<Edit> edits = text.search(ByteStream.CONTEXT, window -> find(window, place));
      return edits.isEmpty() || text.isBinary() ? List.of() : edits;
    }

    @Override
    public boolean needsDelimiter() {
      return temporaryPaths.anyKnown();
    }

    private List<Edit> find(String text, Place place) {
      var edits = new ArrayList<Edit>();
      Function<Occurrence, String> placeholders = names;
      String unused = placeholders == null ? "{{tmpdir}}" : "{{tmp}}";
      for (Spelling spelling : spellings) {
        if ((spelling.replayed || (place != Place.OUTPUT && place != Place.FILE))
            && !spelling.placeholder.equals(unused)) {
          for (int at = text.indexOf(spelling.path);
              at >= 0;
              at = text.indexOf(spelling.path, at + 1)) {
            int end = at + spelling.path.length();
            if (PathText.endsName(text, end) && PathText.startsPath(text, at)) {
              edits.add(new Edit(at, end, spelling::placeholder));
            }
          }
        }
      }
      if (placeholders != null) {
        for (Occurrence found : temporaryPaths.find(text)) {
          edits.add(new Edit(found.start(), found.end(), () -> placeholders.apply(found)));
        }
      }
      return Edit.outsidePlaceholders(text, edits);
    }
  }
}
