package dev.ccontrol.replay.pty.internal.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.pty.internal.posix.CString;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.PosixSpawn;
import dev.ccontrol.replay.pty.internal.posix.Pty;
import dev.ccontrol.replay.pty.internal.posix.Spawn;
import dev.ccontrol.replay.pty.internal.process.ChildProcess;
import dev.ccontrol.replay.pty.internal.process.ExecResolver;
import dev.ccontrol.replay.pty.internal.process.ProcessStarter;
import dev.ccontrol.replay.spi.SandboxRules;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Starts a program under {@code bwrap}, so that it cannot be told from one started directly.
 *
 * <p>{@code bwrap} gets no controlling terminal. Inside, {@code setsid} makes a new session that
 * takes the PTY, so Ctrl-C, job control and signals concern the program alone. A shell there
 * reports that the sandbox is set up and then waits for the {@link LaunchScript}, with which it
 * becomes the program. Until that report, whatever goes wrong is the sandbox's failure.
 */
final class BubblewrapStarter implements ProcessStarter {
  private static final String READY = "ccontrol: ready\n";
  private static final String HIDDEN = "ccontrol: hidden\n";
  private static final int START_SECONDS = 60;

  // Descriptors 0 and 1 are the program's, 2 takes reports, 3 is to be the program's stderr, 4
  // holds bwrap's options and 5 the launch script.
  private static final String GATE =
      "test -x \"$1\" || { printf '"
          + HIDDEN
          + "' >&2; exit; }; printf '"
          + READY
          + "' >&2; . /dev/fd/5";

  private final String bwrap;
  private final SandboxRules rules;

  BubblewrapStarter(String bwrap, SandboxRules rules) {
    this.bwrap = bwrap;
    this.rules = rules;
  }

  @Override
  public ChildProcess onTerminal(Exec exec, Pty pty) {
    return start(exec, List.of("setsid", "-c"), pty.slave(), pty.slave(), pty.slave());
  }

  @Override
  public ChildProcess onPipes(Exec exec, Fd stdin, Fd stdout, Fd stderr) {
    return start(exec, List.of("setsid"), stdin, stdout, stderr);
  }

  private ChildProcess start(Exec exec, List<String> setsid, Fd stdin, Fd stdout, Fd stderr) {
    var protection = new Protection(rules);
    protection.requireNoLinks();
    var mountPoints = new MountPoints(protection);
    try {
      ChildProcess child = start(exec, protection, setsid, stdin, stdout, stderr);
      child.afterEnd(mountPoints::close);
      return child;
    } catch (RuntimeException e) {
      mountPoints.close();
      throw e;
    }
  }

  private ChildProcess start(
      Exec exec, Protection protection, List<String> setsid, Fd stdin, Fd stdout, Fd stderr) {
    var argv = new ArrayList<>(List.of("bwrap", "--args", "4", "--"));
    argv.addAll(setsid);
    argv.addAll(List.of("/bin/sh", "-c", GATE, "sh", exec.path()));
    // bwrap gets none of the program's variables, since it is not confined, and would obey
    // LD_PRELOAD.
    var outer = new Exec(locate(), argv, Map.of(), null);
    String cwd = exec.cwd() == null ? Libc.workingFolder() : exec.cwd();
    String optionText = String.join("\0", BubblewrapOptions.of(rules, protection, cwd)) + "\0";
    String scriptText =
        rules.disposable()
            ? DisposableFolder.launchScript(
                exec, BubblewrapOptions.path(cwd), BubblewrapOptions.grants(rules))
            : LaunchScript.of(exec);
    try (Fd.Pipe reports = Fd.pipe();
        Fd.Pipe options = Fd.pipe();
        Fd.Pipe script = Fd.pipe()) {
      ChildProcess child =
          spawn(
              outer,
              List.of(stdin, stdout, reports.writer(), stderr, options.reader(), script.reader()));
      try {
        reports.writer().close();
        send(options, optionText);
        awaitReady(reports.reader(), exec);
        int program = sessionLeaderBelow(child.pid());
        child.wraps(program);
        if (rules.disposable()) {
          ResourceWatchdog.start(child, program, BubblewrapOptions.ownFileSystems(rules));
        }
        send(script, scriptText);
        return child;
      } catch (RuntimeException e) {
        child.terminate(List.of(Signal.KILL));
        throw e;
      }
    }
  }

  private String locate() {
    try {
      return ExecResolver.resolve(Launch.of(bwrap).withPipes()).path();
    } catch (LaunchException e) {
      throw new ReplayException(
          ErrorCode.E_SANDBOX_UNAVAILABLE,
          "the sandbox needs bubblewrap, and there is no usable "
              + bwrap
              + " on PATH; install it (apt install bubblewrap, or the same with dnf or apk), or "
              + SandboxProbe.UNSANDBOXED_HINT,
          e);
    }
  }

  private static ChildProcess spawn(Exec bwrap, List<Fd> fds) {
    try {
      return ChildProcess.start(
          bwrap, () -> PosixSpawn.start(bwrap, Spawn.on(fds.toArray(Fd[]::new))));
    } catch (LaunchException e) {
      throw unavailable(e.detail());
    }
  }

  private static void send(Fd.Pipe pipe, String raw) {
    pipe.reader().close();
    pipe.writer().writeFully(Bytes.ofLatin1(raw));
    pipe.writer().close();
  }

  private static void awaitReady(Fd reports, Exec exec) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(START_SECONDS);
    byte[] buffer = new byte[4096];
    String output = "";
    while (!output.endsWith(READY)) {
      long millis = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
      if (millis <= 0) {
        throw unavailable("no answer in " + START_SECONDS + " seconds");
      }
      int count = reports.await(Fd.READABLE, (int) millis) == 0 ? 0 : reports.read(buffer);
      if (count == Fd.END) {
        throw unavailable(
            output.isBlank() ? "it ended without a word" : CString.text(output).strip());
      }
      output += new String(buffer, 0, count, ISO_8859_1);
      if (output.endsWith(HIDDEN)) {
        throw new ReplayException(
            ErrorCode.E_POLICY_DENIED,
            exec
                + " cannot be run inside the sandbox; add it to exec.allowed_executables, or pass --allow-read");
      }
    }
  }

  /** Returns the id that the waiting shell has outside the sandbox. */
  private static int sessionLeaderBelow(int pid) {
    return ProcessHandle.of(pid).stream()
        .flatMap(ProcessHandle::descendants)
        .mapToInt(process -> (int) process.pid())
        .filter(descendant -> Libc.getsid(descendant) == descendant)
        .findFirst()
        .orElseThrow(() -> unavailable("its processes are not to be seen in /proc"));
  }

  private static ReplayException unavailable(String reason) {
    return new ReplayException(
        ErrorCode.E_SANDBOX_UNAVAILABLE,
        "bubblewrap could not set the sandbox up ("
            + reason
            + "); "
            + SandboxAdvice.of(reason, Path.of("/"))
            + ". Or "
            + SandboxProbe.UNSANDBOXED_HINT);
  }
}
