package dev.ccontrol.replay.shim.internal.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.ScopeFolder;
import dev.ccontrol.replay.spi.ShellWords;
import dev.ccontrol.replay.spi.SuiteMember;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the bats test, {@code setup_file} or {@code setup_suite} that makes a call. Thread-safe.
 */
public final class Bats {
  /** The variable that names a file for bash to run before any script. */
  public static final String STARTUP_VARIABLE = "BASH_ENV";

  /** The variable that names the temporary folder of one run of bats. */
  public static final String RUN = "BATS_RUN_TMPDIR";

  private static final String SETUP_FILE = "setup_file";
  private static final String SETUP_SUITE = "setup_suite";

  private static final String RESULTS = "BATS_RUNLOG_FILE";
  private static final Set<String> TAKING_VALUES =
      Set.of(
          "-f",
          "--filter",
          "-o",
          "--output",
          "--tempdir",
          "--setup-suite-file",
          "--gather-test-outputs-in",
          "--filter-tags");

  private final Path project;
  private final Map<String, String> inherited;
  private final RunnerCommand command;
  private final Path results;
  private final @Nullable Path startup;
  private final Map<Path, BatsFile> files = new HashMap<>();
  private final Map<List<String>, RunningTest> tests = new HashMap<>();
  private final Set<Path> resultFiles = new LinkedHashSet<>();

  /** How each test ended, by its file and function with a tab between them. */
  private final Map<String, SuiteMember.Outcome> outcomes = new HashMap<>();

  /**
   * Writes a start-up file for bash into {@code folder}, through which bats reports how each test
   * ended, unless the user has a start-up file already.
   */
  public Bats(Path folder, Path project, List<String> command, Map<String, String> inherited)
      throws IOException {
    this.project = project;
    this.inherited = inherited;
    this.command = new RunnerCommand(command, Pattern.compile("bats"), project);
    this.results = Files.createDirectories(folder).resolve("results");
    this.startup = inherited.containsKey(STARTUP_VARIABLE) ? null : writeStartup(results);
  }

  private static Path writeStartup(Path results) throws IOException {
    try (InputStream script = requireNonNull(Bats.class.getResourceAsStream("bats_startup.bash"))) {
      return Files.writeString(
          results.resolveSibling("startup"),
          new String(script.readAllBytes(), UTF_8)
              .replace("@RESULTS@", ShellWords.quote(results.toString())));
    }
  }

  /** Returns the value for {@link #STARTUP_VARIABLE}, if it is to be set. */
  public Optional<String> startup() {
    // bash expands the value as if it stood in double quotes.
    return Optional.ofNullable(startup)
        .map(file -> file.toString().replaceAll("[$`\\\\]", "\\\\$0"));
  }

  public synchronized Optional<RunningTest> testOf(Map<String, String> variables) {
    String run = own(variables, RUN);
    if (run.isEmpty()) {
      return Optional.empty();
    }
    String file =
        own(variables, "BATS_TEST_SOURCE").isEmpty()
            ? ""
            : variables.getOrDefault("BATS_TEST_FILENAME", "");
    String function =
        own(variables, "BATS_TEST_TMPDIR").isEmpty()
            ? ""
            : variables.getOrDefault("BATS_TEST_NAME", "");
    if (!own(variables, RESULTS).isEmpty()) {
      resultFiles.add(Path.of(own(variables, RESULTS)));
    }
    return Optional.of(
        tests.computeIfAbsent(List.of(run, file, function), key -> describe(run, file, function)));
  }

  /** A variable that ccontrol inherited is that of a test which runs ccontrol. */
  private String own(Map<String, String> variables, String name) {
    String value = variables.getOrDefault(name, "");
    return value.equals(inherited.get(name)) ? "" : value;
  }

  private RunningTest describe(String run, String given, String function) {
    if (given.isEmpty()) {
      return new RunningTest(SETUP_SUITE, run, "", () -> outcomeOfSetUp(""), command::whole, "");
    }
    Path file = real(Path.of(given));
    String operand = project.relativize(file).toString();
    String parent = (file.startsWith(project) ? operand : file.getFileName().toString()) + "/";
    BatsFile declared = files.computeIfAbsent(file, BatsFile::read);
    if (function.isEmpty()) {
      return new RunningTest(
          parent + SETUP_FILE,
          run,
          parent,
          () -> outcomeOfSetUp(given + "\t"),
          () -> selecting(operand, List.of(operand)),
          "");
    }
    Optional<String> description = declared.describe(function);
    return new RunningTest(
        parent + partOf(description.orElse(function)),
        run,
        null,
        () -> outcomeOf(given + "\t" + function),
        () ->
            description.flatMap(
                text -> selecting(operand, List.of("--filter", regexOf(text), operand))),
        "");
  }

  /** Empty if the file alone would run with another {@code setup_suite} than it does now. */
  private Optional<List<String>> selecting(String file, List<String> selection) {
    List<String> operands = command.pathsAmongArguments(TAKING_VALUES);
    return setUpSuiteOf(operands).equals(setUpSuiteOf(List.of(file)))
        ? command.selecting(selection, operands, TAKING_VALUES)
        : Optional.empty();
  }

  /** bats takes the first that lies in a folder that it is given, or beside a file. */
  private Optional<Path> setUpSuiteOf(List<String> operands) {
    String name = SETUP_SUITE + ".bash";
    return operands.stream()
        .map(project::resolve)
        .map(path -> Files.isDirectory(path) ? path.resolve(name) : path.resolveSibling(name))
        .filter(Files::exists)
        .findFirst()
        .map(Bats::real);
  }

  private static Path real(Path file) {
    try {
      return requireNonNull(file.getParent()).toRealPath().resolve(file.getFileName());
    } catch (IOException removed) {
      return file.normalize();
    }
  }

  private static String partOf(String description) {
    return description.equals(SETUP_FILE) || description.isBlank()
        ? "'" + description + "'"
        : RunningTest.part(description);
  }

  private static String regexOf(String description) {
    return "^" + description.replaceAll("[\\\\^$.|?*+()\\[{]", "\\\\$0") + "$";
  }

  private synchronized SuiteMember.Outcome outcomeOf(String test) {
    return outcomes.getOrDefault(test, SuiteMember.Outcome.UNKNOWN);
  }

  /** Tests run only if their set-up has succeeded. If all were skipped, it may have been too. */
  private synchronized SuiteMember.Outcome outcomeOfSetUp(String prefix) {
    List<SuiteMember.Outcome> ofTests =
        outcomes.keySet().stream()
            .filter(test -> test.startsWith(prefix))
            .map(this::outcomeOf)
            .toList();
    if (ofTests.isEmpty()) {
      return SuiteMember.Outcome.UNKNOWN;
    }
    return ofTests.stream().allMatch(SuiteMember.Outcome.SKIPPED::equals)
        ? SuiteMember.Outcome.SKIPPED
        : SuiteMember.Outcome.PASSED;
  }

  /** Tells only whether a test is gone, by reading its file. */
  public synchronized Presence presenceOf(String scope) {
    int fileEnd = scope.lastIndexOf('/');
    String name = scope.substring(0, Math.max(0, fileEnd));
    if (!name.endsWith(".bats")) {
      return scope.equals(SETUP_SUITE) ? Presence.SET_UP_LEFT_OUT : Presence.UNKNOWN;
    }
    Path file = project.resolve(name);
    if (!Files.exists(file)) {
      boolean allInProject = files.keySet().stream().allMatch(each -> each.startsWith(project));
      boolean gone = allInProject && !TestFiles.existsFrom(project, name);
      return files.isEmpty() ? Presence.UNKNOWN : gone ? Presence.GONE : Presence.LEFT_OUT;
    }
    if (scope.endsWith("/" + SETUP_FILE)) {
      return Presence.SET_UP_LEFT_OUT;
    }
    boolean gone =
        files
            .computeIfAbsent(file, BatsFile::read)
            .lacks(text -> isNamed(scope, name + "/" + partOf(text)));
    return gone ? Presence.GONE : Presence.LEFT_OUT;
  }

  private static boolean isNamed(String stored, String name) {
    return stored.equals(name) || ScopeFolder.of(name).is(stored);
  }

  /**
   * Reads the results, before their folder is removed. A test without one counts as its run does.
   */
  public synchronized void end() {
    var skipped = new HashSet<>(entries(results, "skipped"));
    resultFiles.add(results);
    entries(results, "log").forEach(file -> resultFiles.add(Path.of(file)));
    for (Path file : resultFiles) {
      for (String line : linesOf(file)) {
        String test = line.substring(line.indexOf(' ') + 1);
        if (line.startsWith("failed ")) {
          outcomes.put(test, SuiteMember.Outcome.FAILED);
        } else if (line.startsWith("passed ")) {
          outcomes.put(
              test,
              skipped.contains(test) ? SuiteMember.Outcome.SKIPPED : SuiteMember.Outcome.PASSED);
        }
      }
    }
  }

  /** Returns the rest of each line that begins with this word. */
  private static List<String> entries(Path file, String word) {
    return linesOf(file).stream()
        .filter(line -> line.startsWith(word + " "))
        .map(line -> line.substring(word.length() + 1))
        .toList();
  }

  private static List<String> linesOf(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8).lines().toList();
    } catch (IOException noTestHasEnded) {
      return List.of();
    }
  }
}
