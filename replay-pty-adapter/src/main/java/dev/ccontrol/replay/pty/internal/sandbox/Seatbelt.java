package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.pty.internal.posix.CString;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Pty;
import dev.ccontrol.replay.pty.internal.process.ChildProcess;
import dev.ccontrol.replay.pty.internal.process.LiveTransports;
import dev.ccontrol.replay.pty.internal.process.ProcessStarter;
import dev.ccontrol.replay.spi.Sandbox;
import dev.ccontrol.replay.spi.SandboxRules;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** macOS's sandbox. {@code sandbox-exec} becomes the program, so nothing stands in between. */
public final class Seatbelt implements Sandbox {
  private static final String SANDBOX_EXEC = "/usr/bin/sandbox-exec";

  @Override
  public void check() {
    SandboxProbe.run(transports(SeatbeltProfile.of(SandboxProbe.NOTHING_ALLOWED)), "Seatbelt");
  }

  @Override
  public TransportFactory confine(SandboxRules rules) {
    return (launch, listener) -> {
      if (rules.disposable()) {
        throw new ReplayException(
            ErrorCode.E_SANDBOX_UNAVAILABLE,
            "Seatbelt cannot limit a program's processes, memory and files, as probe, fuzz and disposable policies need; use Linux");
      }
      // A profile that is refused would otherwise pass for the program's own exit code.
      String profile = SeatbeltProfile.of(rules);
      SandboxProbe.run(transports(profile), "Seatbelt");
      if (!rules.scratch()) {
        return transports(profile)
            .open(launch.baseEnv() == null ? launch.withBaseEnv(Map.of()) : launch, listener);
      }
      Path scratch = ScratchFolder.create();
      try {
        return new LiveTransports(
                new ProfileStarter(
                    profile + SeatbeltProfile.scratch(scratch),
                    () -> ScratchFolder.delete(scratch)))
            .open(ScratchFolder.confined(launch, rules, scratch), listener);
      } catch (RuntimeException e) {
        ScratchFolder.delete(scratch);
        throw e;
      }
    };
  }

  @Override
  public boolean shows(SandboxRules rules, Path path) {
    return new GrantedPaths(rules, SeatbeltProfile.SYSTEM).shows(path);
  }

  private static TransportFactory transports(String profile) {
    return new LiveTransports(new ProfileStarter(profile, () -> {}));
  }

  private record ProfileStarter(String profile, Runnable afterEnd) implements ProcessStarter {
    @Override
    public ChildProcess onTerminal(Exec exec, Pty pty) {
      ChildProcess child = ProcessStarter.super.onTerminal(confined(exec), pty);
      child.afterEnd(afterEnd);
      return child;
    }

    @Override
    public ChildProcess onPipes(Exec exec, Fd stdin, Fd stdout, Fd stderr) {
      ChildProcess child = ProcessStarter.super.onPipes(confined(exec), stdin, stdout, stderr);
      child.afterEnd(afterEnd);
      return child;
    }

    private Exec confined(Exec exec) {
      var argv = new ArrayList<>(List.of(SANDBOX_EXEC, "-p", CString.raw(profile), exec.path()));
      argv.addAll(exec.argv().subList(1, exec.argv().size()));
      return new Exec(SANDBOX_EXEC, argv, exec.env(), exec.cwd());
    }
  }
}
