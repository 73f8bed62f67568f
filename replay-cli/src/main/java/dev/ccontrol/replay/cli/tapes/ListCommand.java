package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.TerminalText;
import dev.ccontrol.replay.tools.TapeListing;
import dev.ccontrol.replay.tools.TapeTools;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    header = "List tapes, and the partial ones that crashed sessions left.",
    footer = {
      "  ccontrol tapes list git                         the tapes in tapes/git",
      "  ccontrol tapes list --unused --usage usage/     those that no run used"
    })
final class ListCommand extends ToolCommand {
  private final Arg<Boolean> used = flag("--used", "Only tapes that the usage files name.");

  private final Arg<Boolean> unused = flag("--unused", "Only tapes that they do not name.");

  private final Arg<List<Path>> usage = usageOption();

  private final Arg<List<String>> tapes = tapeOperands();

  @Override
  int run(TapeTools tools) {
    if (used.value() && unused.value()) {
      throw misuse("--used and --unused exclude each other; give one of them.");
    }
    var listings = new ArrayList<>(tools.list(tapes.value()));
    if (used.value() || unused.value()) {
      Set<String> usedIds = tools.used(usage.value());
      listings.removeIf(
          listing -> listing.partial() || usedIds.contains(listing.id()) != used.value());
    }
    if (json()) {
      result(listings.stream().map(ListCommand::fields).toList());
    } else {
      printTable(listings);
    }
    return 0;
  }

  private void printTable(List<TapeListing> listings) {
    int width =
        listings.stream()
            .mapToInt(listing -> listing.id().length())
            .filter(length -> length <= 70)
            .reduce(4, Math::max);
    String row = "%-" + width + "s  %-5s  %9s  %-14s  %s%n";
    if (listings.isEmpty()) {
      note("no tapes");
    } else {
      out().printf(row, "TAPE", "ON", "EXCHANGES", "ENDING", "COMMAND");
    }
    for (TapeListing listing : listings) {
      TapeMeta meta = listing.meta();
      String id = TerminalText.visible(listing.id());
      if (meta == null) {
        out().printf(row, id, "-", "-", "damaged", listing.problem());
      } else {
        String command =
            TerminalText.visible(
                (meta.programName() + " " + String.join(" ", meta.args())).strip());
        out()
            .printf(
                row,
                id,
                kind(meta),
                listing.exchanges(),
                listing.ending(),
                command.length() > 60 ? command.substring(0, 57) + "..." : command);
      }
    }
    if (listings.stream().anyMatch(TapeListing::partial)) {
      note(
          "Partial tapes do not replay. `ccontrol tapes accept ID` keeps one; with --reject it removes it.");
    }
  }

  private static Map<String, @Nullable Object> fields(TapeListing listing) {
    var fields = new LinkedHashMap<String, @Nullable Object>();
    fields.put("id", listing.id());
    fields.put("partial", listing.partial());
    fields.put("problem", listing.problem());
    TapeMeta meta = listing.meta();
    if (meta != null) {
      fields.put("program", meta.programName());
      fields.put("args", meta.args());
      fields.put("kind", meta.kind());
      fields.put("tag", meta.tag());
      fields.put("scope", meta.scope());
      fields.put("createdAt", meta.createdAt());
      fields.put("exchanges", listing.exchanges());
      fields.put("files", listing.files());
      fields.put("ending", listing.ending());
    }
    return fields;
  }

  private static String kind(TapeMeta meta) {
    return meta.kind().name().toLowerCase(Locale.ROOT);
  }
}
