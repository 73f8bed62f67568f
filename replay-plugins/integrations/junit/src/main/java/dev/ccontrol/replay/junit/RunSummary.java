package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.store.Summary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gathers what the tests of one run did with their tapes, and logs it once when the run ends.
 * Thread-safe.
 */
// JUnit before 5.13 closes only a CloseableResource; later ones deprecate it for AutoCloseable.
@SuppressWarnings("deprecation")
final class RunSummary implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private final Set<String> written = new TreeSet<>();
  private final Set<String> unused = new TreeSet<>();
  private final Map<String, List<String>> files = new HashMap<>();
  private final Set<Path> classFolders = new HashSet<>();

  private final RunSnapshots snapshots = new RunSnapshots();

  RunSnapshots snapshots() {
    return snapshots;
  }

  synchronized void add(String location, TestIdentity test, Summary summary, boolean passed) {
    written.addAll(summary.written());
    files.putAll(summary.files());
    if (passed) {
      unused.addAll(summary.unused());
    }
    if (!location.contains(":") && classFolders.add(Path.of(location, test.classFolder()))) {
      addOrphans(Path.of(location), test);
    }
  }

  /** Forgets what {@link #add} was told of a test that has failed since. */
  synchronized void retract(Summary summary) {
    summary.written().forEach(written::remove);
    summary.unused().forEach(unused::remove);
  }

  /** The tapes of a method that was renamed or removed belong to no scope that will ever run. */
  private void addOrphans(Path root, TestIdentity test) {
    Path folder = root.resolve(test.classFolder());
    if (!Files.isDirectory(folder)) {
      return;
    }
    var exists = new HashMap<String, Boolean>();
    try (Stream<Path> found = Files.walk(folder)) {
      found
          .filter(
              file ->
                  file.toString().endsWith(".json5")
                      && !exists.computeIfAbsent(
                          folder.relativize(file).getName(0).toString(), test::hasMethodFor))
          .forEach(file -> unused.add(root.relativize(file).toString()));
    } catch (IOException | UncheckedIOException e) {
      System.getLogger("dev.ccontrol")
          .log(System.Logger.Level.DEBUG, "cannot look for unused tapes in " + folder, e);
    }
  }

  @Override
  public synchronized void close() {
    String ofSnapshots = snapshots.takeReport();
    if (!ofSnapshots.isEmpty()) {
      System.getLogger("dev.ccontrol")
          .log(System.Logger.Level.INFO, "Summary of snapshots\n" + ofSnapshots);
    }
    String report =
        new Summary(List.copyOf(written), List.of(), List.copyOf(unused), files).report();
    written.clear();
    unused.clear();
    if (!report.isEmpty()) {
      System.getLogger("dev.ccontrol").log(System.Logger.Level.INFO, "Summary of tapes\n" + report);
    }
  }
}
