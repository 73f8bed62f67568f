package dev.ccontrol.replay.shim.internal.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.ScopeFolder;
import dev.ccontrol.replay.spi.ShellWords;
import dev.ccontrol.replay.spi.SuiteMember;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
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
  private final @Nullable Path startup;
  private final Map<Path, BatsFile> files = new HashMap<>();
  private final Map<List<String>, RunningTest> tests = new HashMap<>();
  private final Set<Path> resultFiles = new LinkedHashSet<>();

  /** Whether each test passed, by its file and function with a tab between them. */
  private final Map<String, Boolean> passed = new HashMap<>();

  /**
   * bats logs how each test ended, but to {@code /dev/null} unless its user has made a folder for
   * that. If the command is bats, a start-up file for bash is written into {@code folder} to
   * redirect the log.
   */
  public Bats(Path folder, Path project, List<String> command, Map<String, String> inherited)
      throws IOException {
    this.project = project;
    this.inherited = inherited;
    this.command = new RunnerCommand(command, Pattern.compile("bats"), project);
    if (this.command.startsRunner() && !inherited.containsKey(STARTUP_VARIABLE)) {
      Path results = Files.createDirectories(folder).resolve("results");
      resultFiles.add(results);
      this.startup =
          Files.writeString(
              folder.resolve("startup"),
              "case $0:${%s-} in */bats-exec-test:/dev/null) %1$s=%s ;; esac\n"
                  .formatted(RESULTS, ShellWords.quote(results.toString())));
    } else {
      this.startup = null;
    }
  }

  /** Returns the value for {@link #STARTUP_VARIABLE}, if it is to be set. */
  public Optional<String> startup() {
    return Optional.ofNullable(startup).map(Path::toString);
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
          () -> command.selecting(List.of(operand), TAKING_VALUES),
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
                text ->
                    command.selecting(List.of("--filter", regexOf(text), operand), TAKING_VALUES)),
        "");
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
    Boolean result = passed.get(test);
    return result == null
        ? SuiteMember.Outcome.UNKNOWN
        : result ? SuiteMember.Outcome.PASSED : SuiteMember.Outcome.FAILED;
  }

  /** Tests run only if their set-up has succeeded. */
  private synchronized SuiteMember.Outcome outcomeOfSetUp(String prefix) {
    return passed.keySet().stream().anyMatch(test -> test.startsWith(prefix))
        ? SuiteMember.Outcome.PASSED
        : SuiteMember.Outcome.UNKNOWN;
  }

  /** Never says that a test passed, since bats logs a skipped one in the same way. */
  public synchronized Presence presenceOf(String scope) {
    int fileEnd = scope.lastIndexOf('/');
    String name = scope.substring(0, Math.max(0, fileEnd));
    if (!name.endsWith(".bats")) {
      return scope.equals(SETUP_SUITE) ? Presence.LEFT_OUT : Presence.UNKNOWN;
    }
    Path file = project.resolve(name);
    if (!Files.exists(file)) {
      boolean allInProject = files.keySet().stream().allMatch(each -> each.startsWith(project));
      return files.isEmpty() ? Presence.UNKNOWN : allInProject ? Presence.GONE : Presence.LEFT_OUT;
    }
    boolean gone =
        !scope.endsWith("/" + SETUP_FILE)
            && files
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
    for (Path file : resultFiles) {
      try {
        for (String line : new String(Files.readAllBytes(file), UTF_8).lines().toList()) {
          if (line.startsWith("passed ") || line.startsWith("failed ")) {
            passed.put(line.substring(line.indexOf(' ') + 1), line.startsWith("passed "));
          }
        }
      } catch (IOException noTestHasEnded) {
        // Its tests have no results.
      }
    }
  }
}
