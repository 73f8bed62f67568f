package dev.ccontrol.replay.cli;

import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import java.util.List;

/**
 * Runs typical commands in the current folder, so that the launcher can learn which classes to put
 * in its class-data archive.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    rehearse("--help");
    rehearse("no-such-command");
    System.exit(0);
  }

  private static void rehearse(String... args) {
    new Dispatcher(new RootCommand(), Streams.ofProcess()).run(List.of(args));
  }
}
