package dev.ccontrol.replay.cli.session;

import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code ccontrol close}. */
@Command(
    header = "End a session, and its program if that still runs.",
    description =
        "The program gets SIGHUP and SIGTERM, and then SIGKILL. Its tape is saved. This also removes a dead session.",
    footer = "  ccontrol close edit")
final class CloseCommand extends SessionCommand {
  @Override
  int run(SessionServer server) throws IOException {
    server.close();
    return printer().done("session " + server.name() + " closed");
  }

  @Override
  int runWithoutServer(String session) throws IOException {
    return SessionFolder.exists(session) && SessionFolder.removeIfDead(session)
        ? printer().done("session " + session + " was dead, and is removed")
        : super.runWithoutServer(session);
  }
}
