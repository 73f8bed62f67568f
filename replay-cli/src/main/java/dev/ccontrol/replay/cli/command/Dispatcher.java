package dev.ccontrol.replay.cli.command;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Finds the command that the arguments name, runs it, and turns any failure into a report. */
public final class Dispatcher {
  private static final String PROGRAM = "ccontrol";

  private final CommandGroup root;
  private final Streams streams;
  private CliCommand command;
  private List<String> commandArgs = List.of();
  private boolean debug;
  private Consumer<CliCommand> preparation = selected -> {};

  /** Creates a dispatcher for a single run. */
  public Dispatcher(CommandGroup root, Streams streams) {
    this.root = root;
    this.streams = streams;
    this.command = root;
  }

  /** Has the selected command handed to this function, before its arguments are parsed. */
  public Dispatcher preparing(Consumer<CliCommand> preparation) {
    this.preparation = preparation;
    return this;
  }

  /** Runs a command line and returns the exit status. Throws nothing. */
  public int run(List<String> args) {
    try {
      int status = execute(args);
      streams.finish();
      return status;
    } catch (Throwable thrown) {
      ReplayException failure = ErrorMessages.explain(thrown);
      if (!command.report(failure, commandArgs)) {
        streams.err().println(failure.getMessage());
      }
      if (debug) {
        thrown.printStackTrace(streams.err());
      }
      streams.out().flush();
      streams.err().flush();
      return failure.exitCode();
    }
  }

  /** Builds the model of every command, which is slow. */
  public CommandLine allCommands() {
    return Parsers.tree(PROGRAM, root);
  }

  Streams streams() {
    return streams;
  }

  private int execute(List<String> args) throws IOException, InterruptedException {
    String name = select(args);
    command.attach(this, args);
    preparation.accept(command);

    ParseResult parsed = parse(name);
    debug = parsed.hasMatchedOption("--debug");
    ErrorMessages.refuseUndecodable(parsed);
    if (parsed.isUsageHelpRequested()) {
      streams.out().print(HelpPage.of(Parsers.whole(name, command)));
      return 0;
    }
    if (parsed.isVersionHelpRequested()) {
      streams.out().println(PROGRAM + " " + Replay.version());
      return 0;
    }
    return command.run();
  }

  private ParseResult parse(String name) {
    String[] words = commandArgs.toArray(new String[0]);
    try {
      return Parsers.forWords(name, command, commandArgs).parseArgs(words);
    } catch (ParameterException misuse) {
      // The full parser fails too, but its error suggests the options that the user may have meant.
      return Parsers.whole(name, command).parseArgs(words);
    }
  }

  /** Selects the command that the leading words name, and returns its full name. */
  private String select(List<String> args) {
    var rest = new ArrayList<>(args);
    var name = new StringBuilder(PROGRAM);
    boolean help = false;
    var early = new ArrayList<String>();
    while (command instanceof CommandGroup group && !rest.isEmpty()) {
      Class<? extends CliCommand> member = group.member(rest.get(0));
      if (member != null) {
        command = Parsers.instantiate(member);
        name.append(' ').append(rest.remove(0));
      } else if (rest.get(0).equals("help")) {
        help = true;
        rest.remove(0);
      } else if (rest.get(0).startsWith("--color=")) {
        early.add(rest.remove(0));
      } else if (rest.get(0).equals("--color") && rest.size() > 1) {
        early.add(rest.remove(0) + "=" + rest.remove(0));
      } else {
        break;
      }
    }
    // --color may stand before the command, as scripts written for ptybox have it.
    rest.addAll(0, command instanceof CommandGroup ? List.of() : early);
    if (help) {
      rest.add("--help");
    }
    commandArgs = List.copyOf(rest);
    if (command instanceof CommandGroup group) {
      ErrorMessages.refuseStrayWords(name.toString(), group.members().keySet(), commandArgs);
    }
    return name.toString();
  }
}
