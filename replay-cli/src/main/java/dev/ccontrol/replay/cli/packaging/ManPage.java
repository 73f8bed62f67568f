package dev.ccontrol.replay.cli.packaging;

import dev.ccontrol.replay.cli.command.HelpTables;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Makes ccontrol(1) from the commands' own help. A section of options that several commands have is
 * printed once, and each of those commands names it.
 */
public final class ManPage {
  /** The options that a command's help lists under one title, with the meaning of each. */
  private record Section(String title, Map<String, String> options) {}

  private static final String OWN_OPTIONS = "Options";

  private final Roff page = new Roff();
  private final List<CommandSpec> commands;

  /** The shared sections, by their titles. */
  private final Map<String, Section> shared = new LinkedHashMap<>();

  private ManPage(CommandLine root) {
    commands = below(root).toList();
    List<Section> all = commands.stream().flatMap(command -> sections(command).stream()).toList();
    for (Section section : all) {
      if (!section.title().equals(OWN_OPTIONS)
          && all.indexOf(section) != all.lastIndexOf(section)) {
        shared.putIfAbsent(section.title(), section);
      }
    }
  }

  /** Returns the page for a command line with all its commands. */
  public static String of(CommandLine root, String version, LocalDate date) {
    return new ManPage(root).write(root.getCommandSpec(), version, date);
  }

  private String write(CommandSpec root, String version, LocalDate date) {
    page.raw(".TH CCONTROL 1 %s \"ccontrol %s\" \"User Commands\"".formatted(date, version));
    // Hyphenation and justification would break up options and paths.
    page.raw(".nh").raw(".ad l");
    page.section("Name").text("ccontrol - " + joined(root.usageMessage().header()));
    page.section("Synopsis").bold(synopsis(root));
    page.section("Description")
        .text("Every command takes --help, and --debug to show a stack trace with an error.");
    details(root);

    page.section("Commands");
    for (CommandSpec command : commands) {
      page.subsection(command.qualifiedName()).text(joined(command.usageMessage().header()));
      page.raw(".PP").bold(synopsis(command));
      details(command);
    }

    page.section("Shared options");
    shared.forEach(
        (title, section) -> section.options().forEach(page.subsection(title)::definition));
    HelpTables.all().forEach((title, table) -> table.forEach(page.section(title)::definition));
    page.section("See also")
        .text("The manual: README.md and the folder docs in ccontrol's archive.");
    return page.toString();
  }

  private void details(CommandSpec command) {
    for (String paragraph : command.usageMessage().description()) {
      if (!paragraph.isBlank()) {
        page.raw(".PP").text(joined(paragraph));
      }
    }
    for (ArgSpec operand : command.positionalParameters()) {
      page.definition(operand.paramLabel(), joined(operand.description()));
    }
    var sharedTitles = new ArrayList<String>();
    for (Section section : sections(command)) {
      if (section.equals(shared.get(section.title()))) {
        sharedTitles.add(section.title());
      } else {
        section.options().forEach(page::definition);
      }
    }
    if (!sharedTitles.isEmpty()) {
      page.raw(".PP")
          .text("It takes these shared options: " + String.join(", ", sharedTitles) + ".");
    }
    page.raw(".PP").text("Examples:").raw(".nf");
    for (String example : command.usageMessage().footer()) {
      example.formatted().lines().forEach(page::text);
    }
    page.raw(".fi");
  }

  private static Stream<CommandSpec> below(CommandLine parser) {
    return parser.getSubcommands().values().stream()
        .flatMap(command -> Stream.concat(Stream.of(command.getCommandSpec()), below(command)));
  }

  private static List<Section> sections(CommandSpec command) {
    var byTitle = new LinkedHashMap<String, Map<String, String>>();
    for (OptionSpec option : command.options()) {
      String title = (String) option.userObject();
      boolean everyCommandHasIt =
          option.usageHelp()
              || (option.longestName().equals("--debug") && title.equals(OWN_OPTIONS));
      if (!option.hidden() && !everyCommandHasIt) {
        String value = option.arity().min() > 0 ? " " + option.paramLabel() : "";
        byTitle
            .computeIfAbsent(title, unused -> new LinkedHashMap<>())
            .put(String.join(", ", option.names()) + value, joined(option.description()));
      }
    }
    return byTitle.entrySet().stream()
        .map(each -> new Section(each.getKey(), each.getValue()))
        .toList();
  }

  private static String synopsis(CommandSpec command) {
    command.usageMessage().abbreviateSynopsis(true);
    return new Help(command, Help.defaultColorScheme(Help.Ansi.OFF))
        .synopsis(0)
        .strip()
        .replaceAll("\\s+", " ");
  }

  /** Joins lines of help, each of which picocli takes for a format string. */
  private static String joined(String... lines) {
    return String.join(" ", Arrays.stream(lines).map(String::formatted).toList())
        .replaceAll("\\s+", " ");
  }
}
