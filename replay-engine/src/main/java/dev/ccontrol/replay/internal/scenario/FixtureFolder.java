package dev.ccontrol.replay.internal.scenario;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.scenario.policy.Confinement;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The temporary working folder of a scenario that brings its own files. */
final class FixtureFolder implements AutoCloseable {
  private final RunContext context;
  private final Path scratch;
  private final Path folder;

  /** Makes an empty one. */
  FixtureFolder(RunContext context) {
    this.context = context;
    this.scratch = context.scratchFolders().create();
    // A program that shows its folder's name then shows the same one in every run.
    this.folder = scratch.resolve("work");
  }

  /** Puts the files in it. They come sorted, so a folder is copied before what goes into it. */
  void fill(Map<String, Scenario.Fixture> fixtures, Confinement confinement) {
    context.scratchFolders().createInside(folder);
    fixtures.forEach(
        (name, fixture) -> {
          Path target = folder.resolve(name).normalize();
          if (!context.paths().resolve(target).equals(target)) {
            throw unusable(name, "leads through a symbolic link");
          }
          if (fixture instanceof Scenario.Fixture.Copy copy) {
            Path source = context.host().workingFolder().resolve(copy.source());
            confinement.requireReadable("run.files", source);
            copy(name, context.paths().resolve(source), target);
          } else if (fixture instanceof Scenario.Fixture.Text text) {
            write(name, target, new FileState.Content(Bytes.utf8(text.text())));
          }
        });
  }

  private void copy(String name, Path source, Path target) {
    Disk.Status status = context.disk().status(source);
    if (status != null && status.kind() == Disk.Kind.FOLDER) {
      context.scratchFolders().createInside(target);
      context.scratchFolders().mirror(source, target, path -> !path.equals(scratch));
      return;
    }
    Bytes content =
        status != null && status.kind() == Disk.Kind.FILE ? context.disk().read(source) : null;
    if (status == null || content == null) {
      throw unusable(
          name,
          "comes from "
              + source
              + ", which is neither a folder nor a readable file of up to 32 MiB");
    }
    write(name, target, new FileState.Content(content, status.executable(), FileState.USUAL_MODE));
  }

  private void write(String name, Path target, FileState content) {
    if (target.equals(folder)) {
      throw unusable(name, "is the working folder, and cannot be a file");
    }
    try {
      context.disk().write(new TreeMap<>(Map.of(target, content)), Set.of());
    } catch (ReplayException e) {
      throw e.getCause() instanceof IOException cause
          ? unusable(name, "cannot be written: " + FileErrors.reason(cause))
          : e;
    }
  }

  private static ReplayException unusable(String name, String problem) {
    return new ReplayException(
        ErrorCode.E_IO, TerminalText.quote(name) + " in run.files " + problem);
  }

  /**
   * Returns the run as it is started in this folder. Under the default policy it may still read the
   * folder that it would have run in, and a relative command that is not among its files is there.
   */
  RunSpec around(RunSpec run, Confinement original) {
    Policy.Builder policy = run.policy().toBuilder().allowWrite(folder);
    String command = run.command();
    if (run.policy().automatic()) {
      policy.allowRead(original.cwd());
      if (command.contains("/") && !context.paths().exists(folder.resolve(command))) {
        command = original.cwd().resolve(command).normalize().toString();
      }
    }
    return new RunSpec(command, run.args(), folder, run.size(), policy.build());
  }

  @Override
  public void close() {
    context.scratchFolders().remove(scratch);
  }
}
