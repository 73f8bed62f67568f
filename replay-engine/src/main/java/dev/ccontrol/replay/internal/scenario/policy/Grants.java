package dev.ccontrol.replay.internal.scenario.policy;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.spi.PathInspector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the sandbox gives one run, worked out once, and what it withholds because of a link. */
final class Grants {
  private final FileRules files;
  private final FixedGrants fixedGrants;
  private final PathInspector disk;
  private final List<Path> askedRead;
  private final List<Path> askedWrite;
  private final FixedGrants.Program program;
  private final List<Path> read;
  private final List<Path> write;
  private final List<Path> executables;

  Grants(
      Policy policy,
      Launch launch,
      AutomaticGrants automatic,
      FileRules files,
      FixedGrants fixedGrants,
      PathInspector disk) {
    this.files = files;
    this.fixedGrants = fixedGrants;
    this.disk = disk;
    askedRead = new ArrayList<>(policy.fs().allowedRead());
    askedWrite = new ArrayList<>(policy.fs().allowedWrite());
    var listed = new ArrayList<>(policy.exec().allowedExecutables());
    if (!policy.automatic()) {
      listed.add(Path.of(launch.program()));
    } else if (policy.disposable()) {
      askedRead.addAll(automatic.readable());
    } else {
      askedWrite.add(automatic.folder());
    }
    program =
        new FixedGrants.Program(
            launch.program(),
            launch.environment(Map.of()).getOrDefault("PATH", ""),
            requireNonNull(launch.cwd()),
            policy.automatic() ? automatic.ownFolders() : askedWrite);
    read = fixedGrants.entries(askedRead, askedWrite);
    write = fixedGrants.entries(askedWrite, askedWrite);
    var programs = new LinkedHashSet<>(fixedGrants.executables(listed, askedWrite));
    if (policy.automatic()) {
      programs.addAll(fixedGrants.installation(program));
    }
    executables = List.copyOf(programs);
  }

  List<Path> read() {
    return read;
  }

  List<Path> write() {
    return write;
  }

  List<Path> executables() {
    return executables;
  }

  /** Refuses an allowed path that a changeable link takes to where nothing else allows as much. */
  Optional<RunError> linkedEntry() {
    List<Path> all = Stream.concat(read.stream(), write.stream()).toList();
    return linkedEntry("fs.allowed_write", askedWrite, write)
        .or(() -> linkedEntry("fs.allowed_read", askedRead, all));
  }

  private Optional<RunError> linkedEntry(String field, List<Path> entries, List<Path> granted) {
    return entries.stream()
        .filter(entry -> !files.covered(entry, granted))
        .flatMap(entry -> linkDenial(field, entry, askedWrite).stream())
        .findFirst();
  }

  /** Refuses a program that a changeable link takes out of the sandbox. */
  Optional<RunError> linkedProgram(Predicate<Path> shown) {
    return fixedGrants
        .fileOf(program)
        .filter(shown.negate())
        .flatMap(file -> linkDenial("command", file, program.ownFolders()));
  }

  private Optional<RunError> linkDenial(String field, Path path, List<Path> changeable) {
    return fixedGrants
        .linkIn(changeable, path)
        .flatMap(
            link ->
                Denial.of(
                    field,
                    path
                        + " leads out of the sandbox through the symbolic link "
                        + link
                        + ", which a sandboxed program may have made",
                    "if you mean " + disk.resolve(path) + ", name that instead"));
  }
}
