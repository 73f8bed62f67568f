package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Escapes recorded text that looks like a {@link Placeholder}, so that it replays unchanged. */
public final class Lookalikes {
  private static final EditFinder EDITOR =
      (text, place) -> text.search(ByteStream.CONTEXT, Lookalikes::find);

  private Lookalikes() {}

  /** Escapes a tape that has no placeholders yet, and gives it the current format version. */
  public static Tape escape(Tape tape) {
    Tape escaped = TapeRewriter.rewrite(tape, EDITOR);
    return new Tape(
        Tape.FORMAT_VERSION,
        escaped.meta(),
        escaped.session(),
        escaped.exchanges(),
        escaped.notes());
  }

  /** Escapes a text that has no placeholders yet. */
  public static String escape(String text) {
    return text.contains("{{") ? EDITOR.edit(text) : text;
  }

  /** Escapes a file's text. */
  public static Bytes escape(Bytes text) {
    return FileRewriter.rewrite(text, EDITOR);
  }

  private static List<Edit> find(String text) {
    var edits = new ArrayList<Edit>();
    for (Placeholder found : Placeholder.findAll(text)) {
      String escaped = "{{!" + text.substring(found.start() + 2, found.end());
      edits.add(new Edit(found.start(), found.end(), () -> escaped));
    }
    return edits;
  }
}
