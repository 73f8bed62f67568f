package dev.ccontrol.replay.internal.files;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Candidate;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.redact.FileSecrets;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The regular files that one call is matched on: those that it names, and those that the user's
 * patterns add. Not thread-safe.
 */
final class GivenFiles {
  /** Beyond these, a file is taken to be data rather than settings. */
  private static final int LONGEST_SETTINGS = 1 << 20;

  private static final int MOST_WATCHED = 256;

  private final Call call;
  private final WatchedPaths watched;
  private final FileDigests digests;
  private final CallDescriptors descriptors;
  private final Host host;
  private final Disk disk;

  GivenFiles(
      Call call,
      WatchedPaths watched,
      FileDigests digests,
      CallDescriptors descriptors,
      FileTracker tracker) {
    this.descriptors = descriptors;
    this.call = call;
    this.watched = watched;
    this.digests = digests;
    this.host = tracker.host();
    this.disk = tracker.disk();
  }

  /**
   * The files as they were before the program began.
   *
   * @param contents of as many as a recording keeps in memory
   */
  record Read(Map<Path, FileState.Digest> digests, Map<Path, Bytes> contents) {}

  /** Reads each file once. */
  Read read() {
    var found = new Read(new TreeMap<>(), new HashMap<>());
    long bytes = 0;
    for (Path file : present()) {
      Bytes content = disk.read(file);
      FileState.Digest digest = content == null ? digests.ofLarge(file) : digests.of(file, content);
      found.digests().put(file, digest == null ? FileState.Digest.UNREAD : digest);
      call.folders().learner().givenInFile(file.toString(), temporaryNamesIn(content));
      if (content != null && bytes + content.length() <= EarlyReading.MOST_BYTES) {
        found.contents().put(file, content);
        bytes += content.length();
      }
    }
    return found;
  }

  /**
   * Returns the temporary names in a text file, and watches its paths in them. A script may tell a
   * program where to write by way of a file of settings.
   */
  private List<String> temporaryNamesIn(@Nullable Bytes text) {
    if (text == null || text.length() > LONGEST_SETTINGS || !text.isText()) {
      return List.of();
    }
    List<String> names = call.folders().temporaryPaths().namesIn(text);
    if (!names.isEmpty() && names.size() <= MOST_WATCHED) {
      PathNames.absoluteIn(text.text()).stream()
          .filter(path -> names.stream().anyMatch(path::startsWith))
          .distinct()
          .limit(MOST_WATCHED)
          .forEach(path -> watched.add(new PathNames.Name(path, "")));
    }
    return names;
  }

  /**
   * Adds the temporary names that a file holds where the recorded one held the tape's. Returns null
   * if they belong to other numbers.
   */
  private @Nullable Bindings withNamesIn(
      Path file, TapeMeta meta, Templates templates, Bindings bindings) {
    Bindings bound = bindings;
    List<String> found = null;
    for (TemporaryName name : meta.temporary()) {
      if (bound != null
          && name.file() != null
          && file.equals(
              TapePaths.resolve(name.file(), templates, bound, watched.boundaries().cwd(), host))) {
        found = found == null ? temporaryNamesIn(disk.read(file)) : found;
        bound =
            name.place() < found.size()
                ? templates.bindTemporaryName(name.number(), found.get(name.place()), bound)
                : bound;
      }
    }
    return bound;
  }

  private Set<Path> present() {
    var files = new TreeSet<>(watched.namedInLaunch());
    files.removeIf(path -> !isFile(path));
    Boundaries boundaries = watched.boundaries();
    List<Path> bases = Stream.of(boundaries.cwd(), boundaries.project()).distinct().toList();
    for (String glob : boundaries.rules().matched().texts()) {
      String start = glob.replaceFirst("[^/]*([*?\\[{\\\\].*)?$", "");
      int depth =
          glob.contains("**")
              ? Integer.MAX_VALUE
              : glob.substring(start.length()).split("/", -1).length;
      bases.forEach(base -> addMatching(base.resolve(start), depth, bases, files));
    }
    return files;
  }

  private void addMatching(Path folder, int depth, List<Path> bases, Set<Path> files) {
    for (Path path : disk.list(folder)) {
      Disk.Status status = disk.status(path);
      if (status == null || !mayBeMatched(path.normalize())) {
        continue;
      }
      if (status.kind() == Disk.Kind.FOLDER && depth > 1) {
        addMatching(path, depth - 1, bases, files);
      } else if (watched.boundaries().rules().matched().matches(path, bases)
          && isFile(host.realPath(path))
          && mayBeMatched(host.realPath(path))) {
        files.add(host.realPath(path));
      }
    }
  }

  private boolean mayBeMatched(Path path) {
    Boundaries boundaries = watched.boundaries();
    return boundaries.contains(path, true)
        && !boundaries.isForbidden(path)
        && !boundaries.isIgnored(path);
  }

  private boolean isFile(Path path) {
    Disk.Status status = disk.status(path);
    return status != null && status.kind() == Disk.Kind.FILE;
  }

  /**
   * Returns the candidates whose files are as they were recorded. Failing that, it returns those
   * whose files are as they themselves left them, as when a call is replayed twice in one folder.
   *
   * @throws TapeMissException if there are none
   */
  List<Candidate> matching(List<Candidate> candidates, FileReplay replay) {
    Set<Path> present = present();
    var same = new ArrayList<Candidate>();
    var alreadyPlayed = new ArrayList<Candidate>();
    TapeMissException miss = null;
    int nearest = Integer.MAX_VALUE;
    for (Candidate candidate : candidates) {
      var differing = new TreeMap<Path, String>();
      Bindings bindings = compare(candidate, present, differing);
      Candidate bound = new Candidate(candidate.group(), bindings, candidate.exactArgs());
      if (differing.isEmpty()) {
        same.add(bound);
        continue;
      }
      for (StoredTape stored : candidate.group().tapes()) {
        differing
            .keySet()
            .removeAll(replay.leftAsRecorded(stored.tape(), bindings, differing.keySet()));
      }
      if (differing.isEmpty()) {
        alreadyPlayed.add(bound);
      } else if (distance(differing) < nearest) {
        nearest = distance(differing);
        miss =
            FileMisses.given(
                call, candidate.group().first().id(), differing, watched.boundaries().cwd());
      }
    }
    if (same.isEmpty() && alreadyPlayed.isEmpty()) {
      throw requireNonNull(miss);
    }
    return same.isEmpty() ? alreadyPlayed : same;
  }

  /**
   * Notes how each file differs from the recorded one, and returns the bindings with the secrets
   * that the others hold.
   */
  private Bindings compare(Candidate candidate, Set<Path> present, Map<Path, String> differing) {
    Map<String, FileState.Digest> reads = candidate.group().meta().reads();
    Bindings bindings = candidate.bindings();
    if (reads == null) {
      return bindings;
    }
    present.forEach(file -> differing.put(file, FileMisses.NEW));
    Tape tape = candidate.group().first().tape();
    var templates = new Templates(tape, call);
    for (var read : reads.entrySet()) {
      if (CallDescriptors.isRead(read.getKey())) {
        bindings = descriptors.compare(tape, read.getKey(), read.getValue(), bindings, differing);
        continue;
      }
      Path file =
          TapePaths.resolve(read.getKey(), templates, bindings, watched.boundaries().cwd(), host);
      if (file == null || !mayBeMatched(file)) {
        continue;
      }
      List<FileSecrets.Value> values = isFile(file) ? digests.match(read.getValue(), file) : null;
      if (values != null
          || (read.getValue().equals(FileState.Digest.UNREAD)
              && isFile(file)
              && digests.of(file) == null)) {
        differing.remove(file);
        bindings = values == null ? bindings : FileDigests.bind(read.getValue(), values, bindings);
        Bindings named = withNamesIn(file, candidate.group().meta(), templates, bindings);
        if (named == null) {
          differing.put(file, "holds another temporary name than it did when it was recorded");
        } else {
          bindings = named;
        }
      } else {
        differing.put(file, isFile(file) ? FileMisses.CHANGED : FileMisses.GONE);
      }
    }
    return bindings;
  }

  /** A file with other content is further from the recorded one than a file that came or went. */
  private static int distance(Map<Path, String> differing) {
    return differing.size() + Collections.frequency(differing.values(), FileMisses.CHANGED);
  }
}
