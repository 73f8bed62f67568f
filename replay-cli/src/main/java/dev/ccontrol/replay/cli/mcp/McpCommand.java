package dev.ccontrol.replay.cli.mcp;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.harness.PolicyRunCommand;
import dev.ccontrol.replay.cli.session.OpenSession;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;

/** {@code ccontrol mcp}. */
@Command(
    header = "Let an agent operate programs, as a Model Context Protocol server on stdio.",
    description =
        "The client chooses among the allowed programs, and their arguments. They run in the sandbox, with no network, and may change the working folder. They end when the client goes away. Uses tapes only if asked to.",
    footer = {
      "  ccontrol mcp --allow vim --allow htop --cwd ~/project",
      "  ccontrol mcp --policy policy.json"
    })
public final class McpCommand extends PolicyRunCommand {
  private final Arg<List<String>> allowed =
      repeated(
          "--allow",
          "PROGRAM",
          String.class,
          "Let the client start this name on the PATH, or this path. Default: the programs of --policy.");
  private final Arg<Path> cwd =
      option("--cwd", "DIR", Path.class, "Run the programs in this folder.");

  private final CountDownLatch over = new CountDownLatch(1);

  McpCommand() {}

  @Override
  protected int run(Replay replay) throws IOException, InterruptedException {
    Policy policy = policy(replay, OpenSession.DEFAULT_POLICY);
    if (cwd.given() && !Files.isDirectory(cwd.value())) {
      throw misuse("--cwd names " + cwd.value() + ", which is not a folder");
    }
    var programs =
        new AllowedPrograms(
            allowed.value(), cwd.given() ? cwd.value().toAbsolutePath().normalize() : null, policy);
    List<RunError> denials = programs.denials(replay);
    if (explains()) {
      return explain(denials);
    }
    if (!denials.isEmpty()) {
      throw denials.get(0).toException();
    }
    System.setOut(System.err); // What a plugin prints must not get into the protocol.
    var sessions = new OpenSessions(replay, runOptions(policy));
    var server =
        new ToolServer(
            new SessionTools(programs, sessions),
            System.in,
            new FileOutputStream(FileDescriptor.out));
    try (sessions) {
      server.start(over::countDown);
      over.await();
      server.awaitAnswers();
    } finally {
      // Closing the sessions has broken off any wait, which now has its answer.
      server.awaitAnswers();
    }
    return 0;
  }

  @Override
  protected void stop(Replay replay) {
    over.countDown();
  }

  /** A failure goes to stderr even with {@code --json}, since stdout is the protocol's. */
  @Override
  protected boolean report(ReplayException failure, List<String> args) {
    return false;
  }
}
