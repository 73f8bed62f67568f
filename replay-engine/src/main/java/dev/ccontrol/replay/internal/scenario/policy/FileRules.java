package dev.ccontrol.replay.internal.scenario.policy;

import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.spi.PathInspector;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules on a policy's paths. Symbolic links are resolved before a path is judged. */
final class FileRules {
  private static final List<Path> SYSTEM_FOLDERS =
      paths("/System", "/Library", "/Users", "/Volumes");

  /** On macOS {@code /tmp} leads here, so this one is judged as it is written. */
  private static final Path PRIVATE = Path.of("/private");

  /** Where systems keep symbolic links of their own. */
  private static final List<Path> LINKS_EXPECTED =
      paths("/tmp", "/var", "/etc", "/home", "/usr/bin", "/usr/lib", "/bin", "/lib", "/sbin");

  private final Policy policy;
  private final PathInspector disk;
  private final Path home;

  FileRules(Policy policy, PathInspector disk, Path home) {
    this.policy = policy;
    this.disk = disk;
    this.home = home;
  }

  private static List<Path> paths(String... names) {
    return Stream.of(names).map(Path::of).toList();
  }

  Optional<RunError> entries() {
    Policy.Fs fs = policy.fs();
    if (!fs.allowedWrite().isEmpty() && !policy.accepts(Risk.WRITE)) {
      return writeNotAcknowledged("fs.allowed_write lets the program change files");
    }
    return Stream.concat(
            fs.allowedRead().stream().map(path -> entry("fs.allowed_read", path)),
            fs.allowedWrite().stream().map(path -> entry("fs.allowed_write", path)))
        .flatMap(Optional::stream)
        .findFirst()
        .or(() -> workingFolder("fs.working_dir", fs.workingDir()));
  }

  private Optional<RunError> entry(String field, Path path) {
    // The other rules are ptybox's, which would refuse every project on a Mac.
    return policy.automatic() && path.isAbsolute()
        ? breadth(field, path)
        : plainPath(field, path).or(() -> breadth(field, path));
  }

  /** Refuses a relative path or a symbolic link. */
  Optional<RunError> plainPath(String field, Path path) {
    if (!path.isAbsolute()) {
      return relative(field, path);
    }
    if (!within(path.normalize(), LINKS_EXPECTED) && disk.isSymbolicLink(path)) {
      return Denial.of(
          field,
          path + " in " + field + " is a symbolic link",
          "name its target, " + disk.resolve(path) + ", instead");
    }
    return Optional.empty();
  }

  private Optional<RunError> breadth(String field, Path path) {
    Path real = disk.resolve(path);
    String what;
    if (real.getParent() == null) {
      what = "the whole file system";
    } else if (real.equals(disk.resolve(home.toAbsolutePath()))) {
      what = "the home folder";
    } else if (!policy.automatic()
        && (within(real, SYSTEM_FOLDERS) || path.normalize().startsWith(PRIVATE))) {
      what = "in a protected folder of the system";
    } else {
      return Optional.empty();
    }
    return Denial.of(
        field,
        shown(path) + " in " + field + " is " + what,
        "allow only the folders that the program needs");
  }

  /** Any folder is allowed if the policy has no sandbox and lists no paths. */
  Optional<RunError> workingFolder(String field, @Nullable Path folder) {
    if (folder != null && !folder.isAbsolute()) {
      return relative(field, folder);
    }
    boolean unlisted =
        !policy.sandboxed()
            && policy.fs().allowedRead().isEmpty()
            && policy.fs().allowedWrite().isEmpty();
    if (folder == null || unlisted || policy.automatic() || readable(folder)) {
      return Optional.empty();
    }
    return Denial.of(
        field,
        "the working folder " + shown(folder) + " is outside the allowed paths",
        "add it to fs.allowed_read, or change " + field);
  }

  boolean readable(Path path) {
    return covered(path, policy.fs().allowedRead()) || covered(path, policy.fs().allowedWrite());
  }

  Optional<RunError> artifacts(Policy.Artifacts artifacts, boolean fromOption, boolean mustBeNew) {
    Path folder = artifacts.dir();
    String field = fromOption ? "--artifacts" : "artifacts.dir";
    if (!artifacts.enabled()) {
      return Optional.empty();
    } else if (folder == null) {
      return Denial.of(field, "artifacts are enabled but have no folder", "set artifacts.dir");
    } else if (!folder.isAbsolute()) {
      return relative(field, folder);
    } else if (!policy.automatic() && !covered(folder, policy.fs().allowedWrite())) {
      return Denial.of(
          field,
          "the artifacts folder " + shown(folder) + " is not writable under the policy",
          "add it to fs.allowed_write, or change " + field);
    } else if (mustBeNew && !artifacts.overwrite() && disk.exists(folder)) {
      return Denial.of(
          field,
          "the artifacts folder " + folder + " exists already",
          "choose another, or "
              + (fromOption ? "pass --overwrite" : "set artifacts.overwrite to true"));
    }
    return Optional.empty();
  }

  /** Refuses to make a whole writable entry read-only for the sake of one database in it. */
  Optional<RunError> databaseFolder(Path folder, List<Path> writable) {
    return writable.stream().map(disk::resolve).noneMatch(disk.resolve(folder)::equals)
        ? Optional.empty()
        : Denial.of(
            "fs.allowed_write",
            "the program could change the tape database in " + folder,
            "move the database to a folder of its own");
  }

  Optional<RunError> strictWrite(boolean artifacts) {
    boolean writes = policy.sandboxed() || artifacts;
    return policy.fs().strictWrite() && writes && !policy.accepts(Risk.WRITE)
        ? writeNotAcknowledged(
            "under fs_strict_write, the sandbox and artifacts count as writing files")
        : Optional.empty();
  }

  private static Optional<RunError> writeNotAcknowledged(String problem) {
    return Denial.of(
        "fs_write_unsafe_ack",
        problem,
        "set fs_write_unsafe_ack to true, or pass --ack-unsafe-write");
  }

  private static Optional<RunError> relative(String field, Path path) {
    return Denial.of(
        field, "\"" + path + "\" in " + field + " is a relative path", "give it in full");
  }

  boolean covered(Path path, List<Path> entries) {
    return within(
        disk.resolve(path), entries.stream().filter(Path::isAbsolute).map(disk::resolve).toList());
  }

  private static boolean within(Path path, List<Path> folders) {
    return folders.stream().anyMatch(path::startsWith);
  }

  private String shown(Path path) {
    Path real = disk.resolve(path);
    return real.equals(path) ? path.toString() : path + " (which leads to " + real + ")";
  }
}
