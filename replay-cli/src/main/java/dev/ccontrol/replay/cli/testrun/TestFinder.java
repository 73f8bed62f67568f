package dev.ccontrol.replay.cli.testrun;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.spi.ScenarioFormat;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the scenarios in files and folders, and the snapshots that none of them uses. */
final class TestFinder {
  private static final Pattern DOCUMENT = Pattern.compile("(?is)[^.].*\\.(yaml|yml|json)");

  private final ScenarioFormat format;
  private final Path here;
  private final Map<Path, TestFile> found = new TreeMap<>();
  private final Set<Path> named = new HashSet<>();
  private final Set<Path> snapshotFolders = new TreeSet<>();
  private final List<Path> passedOver = new ArrayList<>();

  TestFinder(ScenarioFormat format) throws IOException {
    this.format = format;
    this.here = Path.of("").toRealPath();
  }

  void search(Path operand) throws IOException {
    if (Files.isDirectory(operand)) {
      walk(operand.toRealPath());
    } else if (Files.exists(operand)) {
      Path absolute = operand.toAbsolutePath();
      Path file = requireNonNull(absolute.getParent()).toRealPath().resolve(absolute.getFileName());
      named.add(file);
      if (!consider(file)) {
        passedOver.add(operand);
      }
    } else {
      throw new ReplayException(ErrorCode.E_CLI_INVALID_ARG, operand + " does not exist");
    }
  }

  private void walk(Path root) throws IOException {
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = String.valueOf(folder.getFileName());
            if (name.endsWith(Assertion.ScreenSnapshot.FOLDER_SUFFIX)) {
              snapshotFolders.add(folder);
              return FileVisitResult.SKIP_SUBTREE;
            }
            boolean foreign =
                !folder.equals(root) && (name.startsWith(".") || name.equals("node_modules"));
            return foreign || ResultFolders.holdsArtifacts(folder)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (DOCUMENT.matcher(file.getFileName().toString()).matches()) {
              consider(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private boolean consider(Path file) {
    if (!Files.isRegularFile(file) || !format.mayBeScenario(file)) {
      return false;
    }
    Path shown = shown(file);
    Scenario scenario;
    try {
      scenario = format.readScenario(shown, new ScenarioFormat.Review() {});
    } catch (ReplayException e) {
      scenario = null; // Running it reads it again, and reports why.
    }
    found.put(file, new TestFile(shown, scenario));
    snapshotFolders.add(Assertion.ScreenSnapshot.folderFor(file));
    return true;
  }

  private Path shown(Path path) {
    return path.startsWith(here) ? here.relativize(path) : path;
  }

  /** Returns the tests by name. A malformed file that another test copies is data, and no test. */
  List<TestFile> tests() {
    var fixtures = new HashSet<Path>();
    found.forEach(
        (file, test) ->
            test.fixtureSources()
                .map(source -> here.resolve(source).normalize())
                .filter(source -> !file.startsWith(source))
                .forEach(fixtures::add));
    return found.entrySet().stream()
        .filter(
            entry ->
                entry.getValue().scenario() != null
                    || named.contains(entry.getKey())
                    || fixtures.stream().noneMatch(entry.getKey()::startsWith))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Returns the files that were named, and are no scenarios. */
  List<Path> passedOver() {
    return passedOver;
  }

  /** Returns the snapshots whose scenario no longer asserts them, or is gone. */
  List<Path> unusedSnapshots() throws IOException {
    var unused = new ArrayList<Path>();
    for (Path folder : snapshotFolders) {
      String path = folder.toString();
      Path owner =
          Path.of(path.substring(0, path.lastIndexOf(Assertion.ScreenSnapshot.FOLDER_SUFFIX)));
      TestFile test = found.get(owner);
      if (Files.isDirectory(folder) && (test != null || !Files.exists(owner))) {
        try (Stream<Path> files = Files.list(folder)) {
          files
              .filter(file -> file.toString().endsWith(Snapshot.EXTENSION))
              .filter(file -> test == null || !test.uses(file))
              .forEach(file -> unused.add(shown(file)));
        }
      }
    }
    return unused;
  }
}
