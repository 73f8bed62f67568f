package dev.ccontrol.replay.cli.command;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lays out what {@code --help} prints. */
final class HelpPage {

  private HelpPage() {}

  static String of(CommandLine parser) {
    UsageMessageSpec usage = parser.getCommandSpec().usageMessage();
    usage
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .longOptionsMaxWidth(26)
        .synopsisHeading("%nUsage: ")
        .descriptionHeading(usage.description().length == 0 ? "" : "%n")
        .parameterListHeading("%n")
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExamples:%n");
    parser.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, new Sections());
    String page = parser.getUsageMessage(Help.Ansi.OFF);
    return parser.getCommandName().equals("ccontrol") ? page + tables(parser) : page;
  }

  private static String tables(CommandLine parser) {
    var help = new Help(parser.getCommandSpec(), Help.defaultColorScheme(Help.Ansi.OFF));
    var text = new StringBuilder();
    HelpTables.all()
        .forEach(
            (title, table) ->
                text.append('\n').append(title).append(":\n").append(help.createTextTable(table)));
    return text.toString();
  }

  private static String options(Help help) {
    var sections = new LinkedHashMap<String, List<OptionSpec>>();
    sections.put(OptionGroup.UNTITLED, new ArrayList<>());
    for (OptionSpec option : help.commandSpec().options()) {
      if (!option.hidden()) {
        sections
            .computeIfAbsent((String) option.userObject(), title -> new ArrayList<>())
            .add(option);
      }
    }
    var text = new StringBuilder();
    sections.forEach(
        (title, options) ->
            text.append('\n')
                .append(title)
                .append(":\n")
                .append(
                    help.optionListExcludingGroups(
                        options, help.createDefaultLayout(), null, help.parameterLabelRenderer())));
    return text.toString();
  }

  /**
   * This is a class because a lambda would keep the classes of picocli's help out of the class-data
   * archive.
   */
  private static final class Sections implements IHelpSectionRenderer {
    @Override
    public String render(Help help) {
      return options(help);
    }
  }
}
