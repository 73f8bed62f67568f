package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.util.Optional;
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
    Optional<String> failure = SessionFolder.failureOf(session);
    if (!SessionFolder.exists(session) || !SessionFolder.removeIfDead(session)) {
      return super.runWithoutServer(session);
    }
    if (failure.isPresent()) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "the session "
              + session
              + " is removed. It had failed while it closed by itself:\n"
              + failure.get());
    }
    return printer().done("session " + session + " was dead, and is removed");
  }
}
