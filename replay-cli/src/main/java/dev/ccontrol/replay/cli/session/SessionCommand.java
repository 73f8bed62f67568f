package dev.ccontrol.replay.cli.session;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command that is given to an open session. The launcher hands it to that session's server. It
 * runs in a process of its own only if there is no such server, and then says so.
 */
abstract class SessionCommand extends CliCommand {
  private final Arg<String> name =
      operand("SESSION", String.class, "The name that 'ccontrol open' printed.").required();
  private final Arg<Boolean> json =
      flag("--json", "Print one JSON object: ok, session_id, screen, busy, exit and error.");
  private @Nullable SessionServer server;
  private String callersFolder = "";

  /** Does the command's work, prints its outcome and returns the exit status. */
  abstract int run(SessionServer server) throws IOException;

  final void runOn(SessionServer server, String callersFolder) {
    this.server = server;
    this.callersFolder = callersFolder;
  }

  @Override
  protected final int run() throws IOException {
    return server != null && server.name().equals(name.value())
        ? run(server)
        : runWithoutServer(name.value());
  }

  /** Runs where no server has this name. */
  int runWithoutServer(String session) throws IOException {
    throw SessionFolder.exists(session)
        ? new ReplayException(
            ErrorCode.E_IO,
            "the session "
                + session
                + SessionFolder.failureOf(session)
                    .map(error -> " failed while it closed by itself:\n" + error + "\n")
                    .orElse(" is dead: its ccontrol process was killed, and the program with it. ")
                + "`ccontrol close "
                + session
                + "` removes it.")
        : misuse(
            "there is no session "
                + session
                + ". It may have been closed, or idle for too long; `ccontrol sessions` lists the open ones.");
  }

  /** Returns a path as the caller meant it. The server's working folder may be another. */
  final Path callersPath(Path path) {
    return Path.of(callersFolder).resolve(path);
  }

  final ScreenPrinter printer() {
    return new ScreenPrinter(name.value(), json.value(), out(), err());
  }

  @Override
  protected final boolean report(ReplayException failure, List<String> args) {
    if (server != null
        && args.stream().takeWhile(arg -> !arg.equals("--")).anyMatch("--json"::equals)) {
      new ScreenPrinter(server.name(), true, out(), err()).failure(failure);
      return true;
    }
    return false;
  }
}
