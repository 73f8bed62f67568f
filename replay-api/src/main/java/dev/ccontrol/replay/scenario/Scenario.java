package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A program, what is done to it, and what must be seen.
 *
 * <pre>{@code
 * Scenario.of("echo", RunSpec.of(policy, "/bin/cat"),
 *     Step.of("type", Action.text("hello"), Assertion.screenContains("hello")),
 *     Step.of("stop", Action.terminate()))
 * }</pre>
 *
 * @param name for people
 * @param description for people
 * @param run the program and its policy
 * @param steps taken in order until one does not pass; after the last, the program must end
 * @param files unless null, the program runs in a new temporary folder that holds these, by their
 *     relative paths. It may write there under any policy
 */
public record Scenario(
    String name,
    @Nullable String description,
    RunSpec run,
    List<Step> steps,
    @Nullable Map<String, Fixture> files) {
  /** What a file of the temporary folder is made of. */
  public sealed interface Fixture {
    /**
     * A text file.
     *
     * @param text its content
     */
    record Text(String text) implements Fixture {}

    /**
     * A copy of a file or folder.
     *
     * @param source the original, which the policy must let the program read
     */
    record Copy(Path source) implements Fixture {}
  }

  /**
   * Copies the collections. Refuses with {@code E_CLI_INVALID_ARG} a file's path that leaves the
   * folder, and files together with a {@link RunSpec#cwd}.
   */
  public Scenario {
    steps = List.copyOf(steps);
    if (files != null) {
      var sorted = new TreeMap<String, Fixture>(Comparator.comparing(Scenario::withinFolder));
      sorted.putAll(files);
      files = Collections.unmodifiableMap(new LinkedHashMap<>(sorted));
      if (run.cwd() != null) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG, "files are put in a new working folder; leave out cwd");
      }
    }
  }

  /** A scenario that runs in an existing folder. */
  public Scenario(String name, @Nullable String description, RunSpec run, List<Step> steps) {
    this(name, description, run, steps, null);
  }

  private static Path withinFolder(String name) {
    Path path = name.indexOf(0) < 0 ? Path.of(name).normalize() : null;
    if (path == null || path.isAbsolute() || path.startsWith("..")) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          TerminalText.quote(name) + " is not a path within the working folder");
    }
    return path;
  }

  /** Runs in a new temporary folder with these files. */
  public Scenario withFiles(Map<String, Fixture> fixtures) {
    return new Scenario(name, description, run, steps, fixtures);
  }

  /** A scenario without a description. */
  public static Scenario of(String name, RunSpec run, Step... steps) {
    return new Scenario(name, null, run, List.of(steps));
  }

  /** Takes the same steps with another program or policy. */
  public Scenario withRun(RunSpec other) {
    return new Scenario(name, description, other, steps, files);
  }
}
