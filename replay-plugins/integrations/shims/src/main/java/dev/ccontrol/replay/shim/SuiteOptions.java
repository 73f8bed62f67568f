package dev.ccontrol.replay.shim;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run's calls are given to the scopes of its tests.
 *
 * @param project the folder to which the names of test files are relative
 * @param prefix a folder for the scopes of all tests, or empty
 * @param scopeVariables variables that name the running test, for runners other than pytest and
 *     bats
 * @param recordOnly the one scope to overwrite, with the fixtures that it may use; or null
 * @param starter the words before {@code --} of the command line that a miss advises, such as
 *     {@code ccontrol with --shim git}
 * @param command the command that the run starts
 */
public record SuiteOptions(
    Path project,
    String prefix,
    List<String> scopeVariables,
    @Nullable String recordOnly,
    List<String> starter,
    List<String> command) {

  /** Copies the lists. */
  public SuiteOptions {
    scopeVariables = List.copyOf(scopeVariables);
    starter = List.copyOf(starter);
    command = List.copyOf(command);
  }
}
