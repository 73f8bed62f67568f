package dev.ccontrol.replay.internal.storage.tools;

import dev.ccontrol.replay.internal.files.FileTracker;
import dev.ccontrol.replay.internal.files.ScratchTree;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.ScratchFolders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the project, and a temporary folder beside it, in which tapes are verified. It is made
 * when it is first asked for.
 */
final class ScratchProject implements AutoCloseable {
  private final ToolContext real;
  private final FileTracker realFiles;
  private final ScratchFolders folders;
  private final Path project;
  private @Nullable Path root;

  ScratchProject(ToolContext real, FileTracker files, ScratchFolders folders) {
    this.real = real;
    this.realFiles = files;
    this.folders = folders;
    this.project = real.host().workingFolder();
  }

  private Path root() {
    if (root == null) {
      root = folders.create();
    }
    return root;
  }

  /** The copy keeps the project's name, which some programs show. */
  private Path copy() {
    return root().resolve("copy").resolve(Objects.toString(project.getFileName(), "root"));
  }

  Path temporaryFolder() {
    return root().resolve("tmp");
  }

  /** Returns the context in which the copy is the project. */
  ToolContext context() {
    var host = new HostInCopy(real.host(), copy(), environment());
    return new ToolContext(
        real.repository(), real.codec(), real.calls().on(host), real.settings(), host);
  }

  /** Points the inherited variables that name a path in the project, such as PWD, at the copy. */
  private Map<String, String> environment() {
    var variables = new HashMap<>(real.host().environment());
    String from = project.toString();
    if (!isWide()) {
      variables.replaceAll(
          (name, value) ->
              (value + "/").startsWith(from + "/") && !Set.of("PATH", "HOME").contains(name)
                  ? copy() + value.substring(from.length())
                  : value);
    }
    return variables;
  }

  private boolean isWide() {
    Host host = real.host();
    return host.realPath(host.home()).startsWith(project)
        || Stream.of("/tmp", "/var/tmp")
            .anyMatch(each -> host.realPath(Path.of(each)).equals(project));
  }

  ScratchTree newTree() {
    return new ScratchTree(root(), realFiles.on(context().host()));
  }

  /**
   * Empties the temporary folder, and makes the copy equal to the project.
   *
   * @param used the paths in the scratch folder that the calls run in or name. Only these are
   *     copied from a project that is the home folder, {@code /} or {@code /tmp}.
   */
  void reset(Set<Path> used) {
    folders.remove(temporaryFolder());
    folders.createInside(temporaryFolder());
    folders.createInside(copy());
    List<Path> wanted =
        used.stream()
            .filter(path -> path.startsWith(copy()))
            .map(path -> project.resolve(copy().relativize(path)))
            .toList();
    boolean wide = isWide();
    if (!wanted.isEmpty()) {
      folders.mirror(
          project,
          copy(),
          path ->
              !path.equals(root)
                  && (!wide
                      || wanted.stream()
                          .anyMatch(
                              each ->
                                  each.startsWith(path)
                                      || (path.startsWith(each) && !each.equals(project)))));
    }
  }

  /** Returns a message with the project's own path in place of the copy's. */
  String asInProject(String message) {
    return root == null ? message : message.replace(copy().toString(), project.toString());
  }

  @Override
  public void close() {
    if (root != null) {
      folders.remove(root);
    }
  }

  /** This machine, as if ccontrol had been started in another folder. */
  private record HostInCopy(Host host, Path workingFolder, Map<String, String> environment)
      implements Host {

    @Override
    public Path home() {
      return host.home();
    }

    @Override
    public List<Path> temporaryRoots() {
      return host.temporaryRoots();
    }

    @Override
    public Path realPath(Path path) {
      return host.realPath(path);
    }

    @Override
    public List<Path> ownFiles(Map<String, String> variables) {
      return host.ownFiles(variables);
    }

    @Override
    public Optional<Entry> inspect(Path path) {
      return host.inspect(path);
    }

    @Override
    public String platform() {
      return host.platform();
    }

    @Override
    public Map<String, String> readConfig(Path file, boolean required) {
      return host.readConfig(file, required);
    }

    @Override
    public List<Path> jarsIn(Path folder) {
      return host.jarsIn(folder);
    }
  }
}
