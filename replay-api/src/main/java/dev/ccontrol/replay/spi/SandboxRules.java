package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.nio.file.Path;
import java.util.List;

/**
 * What a confined program may reach beyond a read-only system base. Paths are absolute; a folder
 * stands for all that is below it, and a path that does not exist at the launch grants nothing.
 *
 * @param read files and folders that may be read
 * @param write files and folders that may be read and written
 * @param executables programs that may be read and run
 * @param network whether connections may be made, to this machine included
 * @param protect files and folders that may not be changed, replaced or made, even where {@code
 *     write} covers them; if the sandbox cannot ensure that, the launch fails with {@code
 *     E_POLICY_DENIED}
 * @param scratch whether the program gets empty, writable folders as {@code HOME} and {@code
 *     TMPDIR}, which are thrown away when it ends
 * @param disposable whether it also runs in such a folder, filled from the launch's own, and under
 *     limits on what it may use up; needs {@code scratch}
 */
public record SandboxRules(
    List<Path> read,
    List<Path> write,
    List<Path> executables,
    boolean network,
    List<Path> protect,
    boolean scratch,
    boolean disposable) {

  /** Copies the lists, and refuses a relative path with {@code E_POLICY_DENIED}. */
  public SandboxRules {
    read = absolute(read);
    write = absolute(write);
    executables = absolute(executables);
    protect = absolute(protect);
  }

  /** Makes rules that protect nothing and give no scratch folders. */
  public SandboxRules(List<Path> read, List<Path> write, List<Path> executables, boolean network) {
    this(read, write, executables, network, List.of(), false, false);
  }

  private static List<Path> absolute(List<Path> paths) {
    for (Path path : paths) {
      if (!path.isAbsolute()) {
        throw new ReplayException(
            ErrorCode.E_POLICY_DENIED,
            "the sandbox cannot allow the relative path " + path + "; give it in full");
      }
    }
    return List.copyOf(paths);
  }
}
