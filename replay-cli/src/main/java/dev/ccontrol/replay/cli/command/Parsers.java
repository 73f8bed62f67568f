package dev.ccontrol.replay.cli.command;

import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Builds picocli's model of a command, with the conventions that all commands follow. */
final class Parsers {
  static {
    // Looking for Groovy and loading converters for SQL and date types would slow every start.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.[^D].*");
  }

  private Parsers() {}

  /** Returns the parser of one command. A group's members are only named, for its help. */
  static CommandLine of(String name, CliCommand command) {
    CommandLine parser = single(name, command);
    if (command instanceof CommandGroup group) {
      for (var member : group.members().entrySet()) {
        CommandSpec entry = CommandSpec.create();
        entry.usageMessage().header(member.getValue().getAnnotation(Command.class).header());
        parser.addSubcommand(member.getKey(), entry);
      }
    }
    return parser;
  }

  /** Returns a command's parser with those of all the commands below it. */
  static CommandLine tree(String name, CliCommand command) {
    CommandLine parser = single(name, command);
    if (command instanceof CommandGroup group) {
      group
          .members()
          .forEach((key, type) -> parser.addSubcommand(key, tree(key, instantiate(type))));
    }
    return parser;
  }

  static CliCommand instantiate(Class<? extends CliCommand> type) {
    try {
      var constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot create " + type.getName(), e);
    }
  }

  private static CommandLine single(String name, CliCommand command) {
    CommandLine parser =
        new CommandLine(command)
            .setCommandName(name)
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true)
            .setStopAtPositional(command.takesCommandLine());
    CommandSpec spec = parser.getCommandSpec();
    if (command instanceof CommandGroup) {
      spec.usageMessage().synopsisSubcommandLabel("COMMAND");
      spec.addOption(
          OptionSpec.builder("-V", "--version")
              .versionHelp(true)
              .description("Show the version.")
              .build());
    } else if (spec.findOption("--debug") == null) {
      spec.addOption(
          OptionSpec.builder("--debug").description("Show a stack trace with an error.").build());
    }
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    parser.registerConverter(Pattern.class, Values::regex);
    for (ArgSpec arg : spec.args()) {
      for (Class<?> type : arg.auxiliaryTypes()) {
        if (type.isEnum()) {
          acceptAnySpelling(parser, type);
        }
      }
    }
    return parser;
  }

  private static <T> void acceptAnySpelling(CommandLine parser, Class<T> type) {
    parser.registerConverter(type, text -> Values.constant(type, text));
  }
}
