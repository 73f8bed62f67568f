package dev.ccontrol.replay.spi.shim;

import static java.util.Objects.requireNonNullElse;

import dev.ccontrol.replay.launch.Launch;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the repositories that a replay has made. It leaves their {@code .git} folder empty, and a
 * real git would go on to the one above it.
 */
public final class ReplayedRepositories {
  private ReplayedRepositories() {}

  /** Returns a sentence if a launch would work in such a repository. */
  public static Optional<String> whyNotLive(Launch launch) {
    Path cwd = requireNonNullElse(launch.cwd(), Path.of("")).toAbsolutePath();
    return Stream.of(List.of("."), launch.args(), launch.env().values())
        .flatMap(Collection::stream)
        .map(word -> word.replaceFirst("^--?[\\w-]+=|^file://", ""))
        .map(word -> word.startsWith("/") ? new File(word) : new File(cwd.toFile(), word))
        .filter(File::exists)
        .flatMap(file -> nearestGit(file.toPath().normalize().toFile()).stream())
        .filter(git -> Arrays.equals(git.list(), new String[0]))
        .findFirst()
        .map(
            git ->
                "The repository "
                    + git.getParent()
                    + " was made by a fixture that was only replayed. Its .git folder is empty, so this call cannot run for real.");
  }

  private static Optional<File> nearestGit(File start) {
    return Stream.iterate(start, Objects::nonNull, File::getParentFile)
        .map(folder -> new File(folder, ".git"))
        .filter(File::exists)
        .findFirst();
  }
}
