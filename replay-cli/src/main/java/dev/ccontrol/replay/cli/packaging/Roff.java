package dev.ccontrol.replay.cli.packaging;

import java.util.Locale;

/** Builds a page in the language of man(7). All text that it is given comes out literally. */
final class Roff {
  private final StringBuilder page = new StringBuilder();

  /** Adds a line that is roff already, such as a macro without arguments. */
  Roff raw(String line) {
    page.append(line).append('\n');
    return this;
  }

  Roff section(String title) {
    return raw(".SH " + escape(title.toUpperCase(Locale.ROOT)));
  }

  Roff subsection(String title) {
    return raw(".SS " + escape(title));
  }

  /** Adds text to the current paragraph. */
  Roff text(String text) {
    // A line that begins with a dot would be a macro.
    return raw("\\&" + escape(text));
  }

  Roff bold(String text) {
    return raw("\\fB" + escape(text) + "\\fR");
  }

  /** Adds a term with its meaning indented below it. */
  Roff definition(String term, String meaning) {
    return raw(".TP").bold(term).text(meaning);
  }

  private static String escape(String text) {
    var escaped = new StringBuilder();
    text.codePoints()
        .forEach(
            c ->
                escaped.append(
                    switch (c) {
                      case '\\' -> "\\e";
                      case '-' -> "\\-";
                      case '\'' -> "\\(aq";
                      case '"' -> "\\(dq";
                      case '`' -> "\\(ga";
                      case '^' -> "\\(ha";
                      case '~' -> "\\(ti";
                      default -> c < 128 ? Character.toString(c) : "\\[u%04X]".formatted(c);
                    }));
    return escaped.toString();
  }

  @Override
  public String toString() {
    return page.toString();
  }
}
