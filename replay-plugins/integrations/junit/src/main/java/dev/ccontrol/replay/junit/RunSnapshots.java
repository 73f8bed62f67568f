package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.screen.Snapshot;
import dev.ccontrol.replay.screen.SnapshotSummary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Gathers the snapshots that the tests of one run wrote, and those that no test uses. Thread-safe.
 */
final class RunSnapshots {
  private final Set<Path> written = new TreeSet<>();
  private final Set<Path> unused = new TreeSet<>();
  private final Set<Path> searched = new HashSet<>();

  synchronized void add(Path root, TestIdentity test, SnapshotSummary summary, boolean passed) {
    written.addAll(summary.written());
    if (passed) {
      unused.addAll(summary.unused());
    }
    if (searched.add(root)) {
      ClassLoader loader = test.testClass().getClassLoader();
      addOrphans(root, name -> classExists(name, loader));
    }
    Path folder = root.resolve(test.classFolder());
    if (searched.add(folder)) {
      addOrphans(folder, test::hasMethodFor);
    }
  }

  /**
   * Adds the snapshots in those of a folder's subfolders whose class or method no longer exists.
   */
  private void addOrphans(Path folder, Predicate<String> exists) {
    if (!Files.isDirectory(folder)) {
      return;
    }
    var known = new HashMap<String, Boolean>();
    try (Stream<Path> found = Files.walk(folder)) {
      found
          .filter(
              file ->
                  file.toString().endsWith(Snapshot.EXTENSION) && !folder.equals(file.getParent()))
          .filter(
              file ->
                  !known.computeIfAbsent(
                      folder.relativize(file).getName(0).toString(), exists::test))
          .forEach(unused::add);
    } catch (IOException | UncheckedIOException e) {
      System.getLogger("dev.ccontrol")
          .log(System.Logger.Level.DEBUG, "cannot look for unused snapshots in " + folder, e);
    }
  }

  /**
   * A nested class follows its outer one after a dot, so any beginning of the name may be the
   * class.
   */
  private static boolean classExists(String folder, ClassLoader loader) {
    for (String name = folder;
        !name.isEmpty();
        name = name.substring(0, Math.max(0, name.lastIndexOf('.')))) {
      if (loader.getResource(name.replace('.', '/') + ".class") != null) {
        return true;
      }
    }
    // A folder's name is cut at 80 characters, and then names no class.
    return folder.length() >= 80;
  }

  /** Returns the report, and forgets what is in it. */
  synchronized String takeReport() {
    String report = new SnapshotSummary(List.copyOf(written), List.copyOf(unused)).report();
    written.clear();
    unused.clear();
    return report;
  }
}
