package dev.ccontrol.replay.pty.internal.process;

import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.PosixSpawn;
import dev.ccontrol.replay.pty.internal.posix.Pty;
import dev.ccontrol.replay.pty.internal.posix.Pty4jLauncher;
import dev.ccontrol.replay.pty.internal.posix.Spawn;

/**
 * Makes the process behind a transport, by default as this process's own child. The descriptors
 * stay the caller's to close.
 */
public interface ProcessStarter {
  /** Starts a program with this as its controlling terminal. */
  default ChildProcess onTerminal(Exec exec, Pty pty) {
    return ChildProcess.start(
        exec,
        () ->
            Pty4jLauncher.SUPPORTED
                ? Pty4jLauncher.start(exec, pty)
                : PosixSpawn.start(exec, Spawn.on(pty)));
  }

  /** Starts a program with no controlling terminal. */
  default ChildProcess onPipes(Exec exec, Fd stdin, Fd stdout, Fd stderr) {
    return ChildProcess.start(exec, () -> PosixSpawn.start(exec, Spawn.on(stdin, stdout, stderr)));
  }
}
