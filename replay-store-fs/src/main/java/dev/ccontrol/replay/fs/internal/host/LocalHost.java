package dev.ccontrol.replay.fs.internal.host;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.text.TerminalText;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This process and its machine. */
public final class LocalHost implements Host {
  private static final int GROUP_AND_OTHERS = 0b111_111;

  private final Map<String, String> environment;

  // Every call asks for these several times, and each answer takes several system calls.
  private volatile @Nullable Path workingFolder;
  private volatile @Nullable List<Path> temporaryRoots;

  /** Creates the host of a process with this environment. */
  public LocalHost(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public Path workingFolder() {
    Path known = workingFolder;
    if (known == null) {
      workingFolder = known = realPath(Path.of(""));
    }
    return known;
  }

  @Override
  public Path home() {
    String home = environment.getOrDefault("HOME", "");
    return path(home.isEmpty() ? System.getProperty("user.home") : home);
  }

  @Override
  public List<Path> temporaryRoots() {
    List<Path> known = temporaryRoots;
    if (known == null) {
      temporaryRoots = known = findTemporaryRoots();
    }
    return known;
  }

  private List<Path> findTemporaryRoots() {
    var roots = new LinkedHashSet<Path>();
    for (String folder :
        List.of(
            environment.getOrDefault("TMPDIR", ""),
            System.getProperty("java.io.tmpdir"),
            "/tmp",
            "/var/tmp")) {
      if (!folder.isEmpty()) {
        roots.add(realPath(path(folder)));
      }
    }
    return List.copyOf(roots);
  }

  /**
   * Returns the path of a name.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if this JVM cannot encode it
   */
  public static Path path(String name) {
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          TerminalText.quote(name)
              + " cannot be a path here; if it is not ASCII, start Java with LC_ALL=C.UTF-8",
          e);
    }
  }

  @Override
  public Path realPath(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException e) {
      Path parent = absolute.getParent();
      return parent == null
          ? absolute
          : realPath(parent).resolve(absolute.getFileName()).normalize();
    }
  }

  @Override
  public List<Path> ownFiles(Map<String, String> variables) {
    Path home =
        variables.getOrDefault("HOME", "").isEmpty()
            ? home()
            : path(variables.getOrDefault("HOME", ""));
    var paths = new ArrayList<Path>();
    Map.of("XDG_CACHE_HOME", ".cache", "XDG_STATE_HOME", ".local/state")
        .forEach(
            (variable, usual) -> {
              String base = variables.getOrDefault(variable, "");
              paths.add(
                  (base.startsWith("/") ? path(base) : home.resolve(usual)).resolve("ccontrol"));
            });
    Stream.of("ccontrol.home", "java.home")
        .map(System::getProperty)
        .filter(Objects::nonNull)
        .map(LocalHost::path)
        .forEach(paths::add);
    Stream.of("java.class.path", "jdk.module.path")
        .flatMap(
            property -> Stream.of(System.getProperty(property, "").split(File.pathSeparator, -1)))
        .filter(entry -> new File(entry).getName().matches("replay-.*\\.jar"))
        .map(LocalHost::path)
        .forEach(paths::add);
    return paths;
  }

  @Override
  public Optional<Entry> inspect(Path path) {
    try {
      Map<String, Object> stat =
          Files.readAttributes(path, "unix:mode,ctime,isDirectory", LinkOption.NOFOLLOW_LINKS);
      return Optional.of(
          new Entry(
              Boolean.TRUE.equals(stat.get("isDirectory")),
              ((Integer) Objects.requireNonNull(stat.get("mode")) & GROUP_AND_OTHERS) == 0,
              ((FileTime) Objects.requireNonNull(stat.get("ctime"))).toInstant()));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String processor = System.getProperty("os.arch");
    return (system.startsWith("mac") ? "darwin" : system.replace(' ', '_'))
        + "-"
        + (processor.equals("amd64") ? "x86_64" : processor);
  }

  @Override
  public Map<String, String> readConfig(Path file, boolean required) {
    return ConfigFile.read(file, required);
  }

  @Override
  public List<Path> jarsIn(Path folder) {
    var jars = new TreeSet<Path>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (!name.startsWith(".") && name.toLowerCase(Locale.ROOT).endsWith(".jar")) {
          jars.add(readable(entry));
        }
      }
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "cannot read the plugins folder " + folder + ": " + FileErrors.reason(e),
          e);
    }
    return List.copyOf(jars);
  }

  /** Refuses a damaged jar, which a class loader would skip silently. */
  private static Path readable(Path jar) {
    try (var unused = new JarFile(jar.toFile())) {
      return jar;
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "cannot read the plugin " + jar + ": " + FileErrors.reason(e) + "; replace or remove it",
          e);
    }
  }
}
