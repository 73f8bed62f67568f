package dev.ccontrol.replay.shim.internal.runner;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.SuiteMember;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pytest test or shared fixture that makes a call. pytest's own variable cannot tell a
 * fixture from the test that happens to need it first, and a copy of the environment keeps it too
 * long. So a plugin reports what each pytest process is doing, and a call belongs to the one above
 * it. Thread-safe.
 */
public final class Pytest {
  private static final String PLUGIN = "ccontrol_pytest";
  private static final String CURRENT_TEST = "PYTEST_CURRENT_TEST";
  private static final Pattern NAME = Pattern.compile("py\\.?test(-[\\d.]+)?");
  private static final Set<String> TAKING_VALUES =
      Set.of(
          "-c",
          "-k",
          "-m",
          "-p",
          "--rootdir",
          "--confcutdir",
          "--basetemp",
          "--junitxml",
          "--junit-xml",
          "--ignore",
          "--deselect",
          "--cov",
          "--cov-config",
          "--log-file");
  private static final String NO_PLUGIN =
      "pytest has not loaded ccontrol's plugin, so the calls of a shared fixture count for the first test that uses it. Add to PYTHONPATH instead of replacing it, or pass -p "
          + PLUGIN
          + " if plugins are not loaded by themselves.";

  private final Path folder;
  private final Path project;
  private final Map<String, String> inherited;
  private final RunnerCommand command;
  private final PytestInventory inventory;
  private final Map<String, Reporter> reporters = new HashMap<>();
  private final Map<String, RunningTest> byId = new HashMap<>();
  private final Map<String, RunningTest> latestByNode = new HashMap<>();
  private final Map<String, SuiteMember.Outcome> outcomes = new ConcurrentHashMap<>();
  private volatile boolean ended;

  /** One pytest process. */
  private final class Reporter {
    final PytestEvents events;
    PytestNames names = new PytestNames(project, project);
    String batsRun = "";
    volatile @Nullable List<String> operands;
    @Nullable RunningTest session;
    @Nullable RunningTest current;

    Reporter(Path file) {
      this.events = new PytestEvents(file);
    }
  }

  /** A test, and the folder of the bats run within which its pytest was started, if any. */
  public record Found(RunningTest test, String batsRun) {}

  /**
   * Writes the plugin into a new folder, as a package that pytest loads if it is on the PYTHONPATH.
   */
  public Pytest(Path folder, Path project, List<String> command, Map<String, String> inherited)
      throws IOException {
    this.folder = folder;
    this.project = project;
    this.inherited = inherited;
    this.command = new RunnerCommand(command, NAME, project);
    this.inventory = new PytestInventory(project);
    Path metadata = Files.createDirectories(folder.resolve(PLUGIN + "-1.dist-info"));
    Files.writeString(
        metadata.resolve("METADATA"), "Metadata-Version: 2.1\nName: " + PLUGIN + "\nVersion: 1\n");
    Files.writeString(
        metadata.resolve("entry_points.txt"), "[pytest11]\n" + PLUGIN + " = " + PLUGIN + "\n");
    try (InputStream plugin = requireNonNull(Pytest.class.getResourceAsStream(PLUGIN + ".py"))) {
      Files.copy(plugin, folder.resolve(PLUGIN + ".py"));
    }
  }

  /** Returns a PYTHONPATH with the plugin's folder at its end. */
  public String pathAfter(@Nullable String path) {
    return path == null || path.isEmpty() ? folder.toString() : path + ":" + folder;
  }

  /** Undoes {@link #pathAfter}, wherever the folder is by now. Returns null if nothing is left. */
  public @Nullable String pathWithout(String path) {
    List<String> rest =
        Stream.of(path.split(":", -1)).filter(entry -> !entry.equals(folder.toString())).toList();
    return rest.isEmpty() ? null : String.join(":", rest);
  }

  public synchronized Optional<Found> testOf(long pid, Map<String, String> variables) {
    Found found = ended || !folder.resolve("events").toFile().exists() ? null : above(pid);
    String value = variables.getOrDefault(CURRENT_TEST, "");
    if (found != null || value.isEmpty() || value.equals(inherited.get(CURRENT_TEST))) {
      return Optional.ofNullable(found);
    }
    // The plugin is not loaded, or the process has lost its parent.
    String node = value.replaceFirst(" \\((setup|call|teardown)\\)$", "");
    readAll();
    return Optional.of(
        new Found(
            latestByNode.computeIfAbsent(node, this::withoutPlugin),
            variables.getOrDefault(Bats.RUN, "")));
  }

  /**
   * A pytest that a test starts is part of that test, but a worker is not part of the session that
   * starts it.
   */
  private @Nullable Found above(long pid) {
    Found found = null;
    long own = ProcessHandle.current().pid();
    for (Optional<ProcessHandle> each = ProcessHandle.of(pid);
        each.isPresent() && each.get().pid() != own;
        each = each.get().parent()) {
      String name = Long.toString(each.get().pid());
      if (reporters.containsKey(name) || folder.resolve("events").resolve(name).toFile().exists()) {
        Reporter reporter = read(name);
        RunningTest test = reporter.current;
        if (test != null && (found == null || !test.name().equals(PytestNames.SESSION))) {
          found = new Found(test, reporter.batsRun);
        }
      }
    }
    return found;
  }

  private RunningTest withoutPlugin(String node) {
    var names = new PytestNames(project, project);
    if (new File(project.toFile(), node.split("::", -1)[0]).exists()) {
      inventory.startedIn(project);
    }
    return new RunningTest(
        names.of(node),
        "",
        null,
        () -> SuiteMember.Outcome.UNKNOWN,
        () -> selecting(names, node, null),
        NO_PLUGIN);
  }

  /** {@code operands} is null until pytest has read its arguments. */
  private Optional<List<String>> selecting(
      PytestNames names, String node, @Nullable List<String> operands) {
    if (node.isEmpty() || node.equals(".")) {
      return command.whole();
    }
    return command.selecting(
        List.of(names.operand(node.replaceFirst("/__init__\\.py$", ""))),
        operands == null ? command.pathsAmongArguments(TAKING_VALUES) : operands,
        TAKING_VALUES);
  }

  private void readAll() {
    String[] names = ended ? null : folder.resolve("events").toFile().list();
    Stream.ofNullable(names).flatMap(Stream::of).forEach(this::read);
  }

  private Reporter read(String pid) {
    Reporter reporter =
        reporters.computeIfAbsent(
            pid, name -> new Reporter(folder.resolve("events").resolve(name)));
    for (List<String> event : reporter.events.readNew()) {
      List<String> fields = event.subList(1, event.size());
      switch (event.get(0)) {
        case "root" -> {
          reporter.names = new PytestNames(project, Path.of(fields.get(0)));
          reporter.batsRun = fields.get(1);
          inventory.startedIn(reporter.names.base());
        }
        case "operands" -> reporter.operands = fields;
        case "enter" ->
            reporter.current = byId.computeIfAbsent(fields.get(0), id -> entered(reporter, fields));
        case "outcome" ->
            ended(
                fields.get(0), SuiteMember.Outcome.valueOf(fields.get(1).toUpperCase(Locale.ROOT)));
        case "children" ->
            inventory.listed(
                reporter.names.of(fields.get(0)), fields.stream().skip(1).map(reporter.names::of));
        case "fixtures" -> inventory.defined(fields);
        default -> reporter.current = null;
      }
    }
    return reporter;
  }

  private RunningTest entered(Reporter reporter, List<String> fields) {
    String id = fields.get(0);
    String node = fields.get(2);
    String place = reporter.names.of(node);
    return switch (fields.get(1)) {
      case "session" -> {
        reporter.session = running(reporter, id, PytestNames.SESSION, "", "");
        yield reporter.session;
      }
      case "conftest" -> {
        String folder = node.substring(0, Math.max(0, node.lastIndexOf('/')));
        yield setUp(reporter, id, PytestNames.below(place, PytestNames.IMPORT), folder)
            .formerly(requireNonNull(reporter.session));
      }
      case "import" -> setUp(reporter, id, PytestNames.below(place, PytestNames.IMPORT), node);
      case "fixture" -> {
        RunningTest fixture = setUp(reporter, id, PytestNames.fixture(place, fields.get(3)), node);
        String old = PytestNames.fixture(place, fields.get(4));
        yield old.equals(fixture.name())
            ? fixture
            : fixture.formerly(setUp(reporter, id, old, node));
      }
      default -> {
        RunningTest test = running(reporter, id, place, null, node);
        latestByNode.put(node, test);
        yield test;
      }
    };
  }

  /** Returns set-up that the tests below a node share. */
  private RunningTest setUp(Reporter reporter, String id, String name, String node) {
    String place = reporter.names.of(node);
    return running(reporter, id, name, place.isEmpty() ? "" : place + "/", node);
  }

  private RunningTest running(
      Reporter reporter, String id, String name, @Nullable String sharedBy, String node) {
    PytestNames names = reporter.names;
    return new RunningTest(
        name,
        id,
        sharedBy,
        () -> outcomes.getOrDefault(id, SuiteMember.Outcome.FAILED),
        () -> selecting(names, node, reporter.operands),
        "");
  }

  private void ended(String id, SuiteMember.Outcome outcome) {
    outcomes.put(id, outcome);
    if (outcome == SuiteMember.Outcome.PASSED) {
      inventory.passed(requireNonNull(byId.get(id)).name());
    }
  }

  public synchronized Presence presenceOf(String scope) {
    return inventory.of(scope);
  }

  /** Reads the last events, before their folder is removed. */
  public synchronized void end() {
    readAll();
    ended = true;
  }
}
