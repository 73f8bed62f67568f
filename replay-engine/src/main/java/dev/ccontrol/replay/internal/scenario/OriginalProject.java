package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.text.OsText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the check of a copied project from testing the original, whose paths the baseline still
 * names. A baseline that has moved may use the project in which it was made only if the caller is
 * there.
 */
final class OriginalProject {
  private final RunContext context;
  private final Path folder;
  private final Evidence baseline;

  /** The folder is where the baseline lies now. */
  OriginalProject(RunContext context, Path folder, Evidence baseline) {
    this.context = context;
    this.folder = folder;
    this.baseline = baseline;
  }

  /** Throws {@code E_CLI_INVALID_ARG} if the rule forbids this run. */
  void requireUnused(RunSpec run, @Nullable Scenario scenario) {
    Path here = context.host().workingFolder();
    Path project = mayHaveMoved() ? project().orElse(null) : null;
    if (project == null || here.equals(project) || here.equals(real(baseline.result().cwd()))) {
      return;
    }
    // A copy can lie inside the original, as a Git worktree may.
    boolean nested = here.startsWith(project);
    for (Path path : pathsOf(run, scenario)) {
      if (Stream.of(path.normalize(), real(path))
          .anyMatch(each -> each.startsWith(project) && !(nested && each.startsWith(here)))) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            folder
                + " seems to have been moved or copied, but its run would still use "
                + path
                + ", of the project in which it was made. To check a copy of that project, give a"
                + " --policy or --scenario that names the copy's paths, or make the baseline again."
                + " To check the original, run this in "
                + project
                + ".");
      }
    }
  }

  private boolean mayHaveMoved() {
    Path now = real(folder);
    if (baseline.origin() != null) {
      return !now.equals(baseline.origin().artifacts());
    }
    Policy policy = baseline.result().run().policy();
    if (policy.automatic()) {
      // Nothing says where it was, so only a run in the caller's or the baseline's project is safe.
      Path cwd = real(baseline.result().cwd());
      return !now.startsWith(cwd) && !cwd.startsWith(context.host().workingFolder());
    }
    // A policy that lists its paths lets artifacts be written only within them.
    return policy.fs().allowedWrite().stream().map(this::real).noneMatch(now::startsWith);
  }

  /**
   * Returns the nearest folder that held both the baseline and the working folder. If that holds
   * all kinds of things, the working folder alone is the project.
   */
  private Optional<Path> project() {
    Evidence.Origin origin = baseline.origin();
    Path cwd = real(baseline.result().cwd());
    if (origin == null) {
      return Optional.of(cwd).filter(this::mayBeProject);
    }
    Scenario scenario = baseline.result().scenario();
    boolean temporary = scenario != null && scenario.files() != null;
    Path working = !temporary && mayBeProject(cwd) ? cwd : origin.startedIn();
    return Stream.iterate(working, Objects::nonNull, Path::getParent)
        .filter(origin.artifacts()::startsWith)
        .findFirst()
        .filter(this::mayBeProject)
        .or(() -> Optional.of(working).filter(this::mayBeProject));
  }

  /** The root, the home folder and the temporary ones are no project. */
  private boolean mayBeProject(Path path) {
    return path.getParent() != null
        && !path.equals(real(context.host().home()))
        && !context.host().temporaryRoots().contains(path);
  }

  /** Returns the absolute paths that a run names and that exist, beginning with its folder. */
  private List<Path> pathsOf(RunSpec run, @Nullable Scenario scenario) {
    var paths = new ArrayList<>(List.of(context.confinement(run).cwd()));
    var words = new ArrayList<>(List.of(run.command()));
    words.addAll(run.args());
    run.policy().env().set().values().forEach(value -> words.addAll(List.of(value.split(":"))));
    words.stream()
        .filter(word -> word.indexOf(0) < 0 && OsText.encode(word).isUtf8())
        .forEach(word -> paths.add(Path.of(word)));
    if (scenario != null && scenario.files() != null) {
      for (Scenario.Fixture fixture : scenario.files().values()) {
        if (fixture instanceof Scenario.Fixture.Copy copy) {
          paths.add(copy.source());
        }
      }
    }
    paths.addAll(run.policy().fs().allowedRead());
    paths.addAll(run.policy().fs().allowedWrite());
    return paths.stream().filter(Path::isAbsolute).filter(context.paths()::exists).toList();
  }

  private Path real(Path path) {
    return context.paths().resolve(context.host().workingFolder().resolve(path));
  }
}
