package dev.ccontrol.replay.internal.storage.tools;

import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.TerminalText;
import dev.ccontrol.replay.tools.TapeCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;

/** Describes what verifying a tape would run. */
final class TapeCommands {
  private static final int MOST_INPUTS = 10;
  private static final int LONGEST_INPUT = 400;

  private TapeCommands() {}

  static TapeCommand of(StoredTape stored, VerifyRun rerun) {
    Tape tape = stored.tape();
    TapeMeta meta = tape.meta();
    Launch launch = rerun.call().launch();
    var variables = new TreeSet<>(launch.env().keySet());
    var lines = new ArrayList<>(List.of(TranscriptFormatter.commandLine(meta)));
    if (tape.formatVersion() > 0 && meta.cwd() != null && !meta.cwd().equals(".")) {
      lines.add("in " + TerminalText.quote(meta.cwd()));
    }
    if (meta.env() != null && !launch.env().isEmpty()) {
      meta.env()
          .forEach((name, value) -> lines.add("with " + TerminalText.quote(name + "=" + value)));
    }
    List<Placeholder> sent = TapeIdentity.of(tape).placeholders();
    for (MaskedSecret secret : meta.redacted()) {
      String variable = secret.env();
      for (Placeholder placeholder : sent) {
        if (variable != null && placeholder.secretNumber() == secret.number()) {
          variables.add(variable);
          lines.add("with your " + TerminalText.quote(variable) + " as secret " + secret.number());
          break;
        }
      }
    }
    lines.addAll(inputs(tape).stream().map(rerun.call()::mask).map(TapeCommands::shorten).toList());
    return new TapeCommand(
        stored.id(),
        launch.program(),
        Objects.requireNonNull(launch.cwd()),
        List.copyOf(variables),
        rerun.call().mask(String.join("\n", lines)));
  }

  private static List<String> inputs(Tape tape) {
    List<String> all =
        tape.exchanges().stream()
            .map(Exchange::input)
            .filter(Objects::nonNull)
            .map(input -> "then " + TranscriptFormatter.describe(input, text -> text))
            .toList();
    if (all.size() <= MOST_INPUTS) {
      return all;
    }
    var first = new ArrayList<>(all.subList(0, MOST_INPUTS));
    first.add("and " + (all.size() - MOST_INPUTS) + " more inputs, which `tapes show` prints");
    return first;
  }

  private static String shorten(String line) {
    return line.length() <= LONGEST_INPUT
        ? line
        : line.substring(0, LONGEST_INPUT) + "... and more, which `tapes show` prints";
  }
}
