package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.cli.harness.CommandLineOptions;
import dev.ccontrol.replay.cli.harness.PolicyRunCommand;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.scenario.RunSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/**
 * {@code ccontrol open}. The launcher starts this process apart from the caller's terminal, and
 * returns when it is told that the first screen is printed. The process then serves the session.
 */
@Command(
    header = "Start a program in a session that later commands operate.",
    customSynopsis = "ccontrol open [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "Prints the session's name, then the screen. The program runs in the sandbox, with no network, and may change the working folder. Uses tapes only if asked to.",
    footer = {
      "  ccontrol open --name edit -- vim notes.txt",
      "  ccontrol keys edit i hello Escape :wq Enter",
      "  ccontrol close edit"
    })
public final class OpenCommand extends PolicyRunCommand {
  private final CommandLineOptions program = include(new CommandLineOptions());
  private final Arg<String> name =
      option("--name", "NAME", String.class, "Call the session so. Default: eight hex digits.");
  private final Arg<Long> idleTimeout =
      option(
              "--idle-timeout",
              "SECONDS",
              Long.class,
              "Close it after this long without a command. Default: 1800.")
          .byDefault(1800L);
  private final StringWriter log = new StringWriter();

  private volatile @Nullable SessionServer server;

  OpenCommand() {}

  @Override
  protected PrintWriter log() {
    return new PrintWriter(log);
  }

  @Override
  protected int run(Replay replay) throws IOException, InterruptedException {
    RunSpec run = program.under(policy(replay, OpenSession.DEFAULT_POLICY));
    if (explains()) {
      return explain(replay, run);
    }
    if (idleTimeout.value() < 1) {
      throw misuse("--idle-timeout must be at least 1");
    }
    String id = name.given() ? name.value() : UUID.randomUUID().toString().substring(0, 8);
    try (SessionFolder folder = SessionFolder.claim(id)) {
      var server =
          new SessionServer(
              id, folder, replay, OpenSession.start(replay, run, runOptions(run.policy())), log);
      this.server = server;
      try {
        OpenSession.Outcome first = server.session().look();
        err().print(server.takeLog());
        if (!json() && first.error() == null) {
          out().println(id);
        }
        new ScreenPrinter(id, json(), out(), err()).print(first);
        warmUp(server);
        if (releaseLauncher()) {
          server.serve(Duration.ofSeconds(Math.min(idleTimeout.value(), Integer.MAX_VALUE)));
          server.closeUnattended();
        }
      } finally {
        server.close();
      }
    }
    return 0;
  }

  @Override
  protected void stop(Replay replay) {
    SessionServer running = server;
    if (running == null) {
      super.stop(replay);
    } else {
      running.stopServing();
    }
  }

  /** Loads the classes that commands need, so that the first is nearly as quick as the rest. */
  private static void warmUp(SessionServer server) {
    var nowhere = new Streams(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    // No session has this name, so the commands are parsed and then refused.
    for (String line :
        List.of("keys - Enter --json", "type - a", "screen -", "wait - --contains a --timeout 1")) {
      server.run(List.of(line.split(" ", -1)), "/", nowhere);
    }
  }

  /** Lets go of the caller's streams, and tells the launcher to return. False if it was killed. */
  private boolean releaseLauncher() throws IOException, InterruptedException {
    out().flush();
    err().flush();
    // Java puts /dev/null in the place of a standard stream that is closed.
    System.out.close();
    System.err.close();
    String launcher = System.getProperty("ccontrol.launcher", "");
    return ProcessHandle.current()
            .parent()
            .filter(parent -> launcher.equals(String.valueOf(parent.pid())))
            .isPresent()
        && new ProcessBuilder("/bin/sh", "-c", "kill -USR1 " + launcher).start().waitFor() == 0;
  }

  @Override
  protected boolean report(ReplayException failure, List<String> args) {
    err().print(log);
    return false;
  }
}
