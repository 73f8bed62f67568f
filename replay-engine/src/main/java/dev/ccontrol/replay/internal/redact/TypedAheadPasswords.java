package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a password that was sent before its prompt, as in {@code printf 'bob\nsecret\n' | login}.
 * The prompts then follow all the lines, and the n-th prompt is taken to have read the n-th line.
 */
final class TypedAheadPasswords {
  private static final int MOST_LINES = 32;
  private static final int MOST_BYTES = 4096;
  private static final Pattern PROMPT_END = Pattern.compile("[:>?] ");

  private TypedAheadPasswords() {}

  static List<PlacedSecret> in(Tape tape) {
    var passwords = new ArrayList<PlacedSecret>();
    List<Exchange> exchanges = tape.exchanges();
    boolean terminal = tape.meta().kind() != TapeKind.PIPES;
    for (int first = 1, end = 2; first < exchanges.size(); first = end++) {
      while (end < exchanges.size()
          && Annotations.has(exchanges.get(end), Annotations.TYPED_AHEAD)) {
        end++;
      }
      Exchange exchange = exchanges.get(first);
      // Input from a file is logged with its end, before any output.
      boolean answeredAtEnd =
          end < exchanges.size()
              && exchanges.get(end).input() instanceof Input.Eof
              && exchanges.get(end - 1).output().isEmpty();
      if (end - first > 1
          || Annotations.has(exchange, Annotations.TYPED_AHEAD)
          || (!terminal && exchange.input() instanceof Input.Raw)) {
        find(
            exchanges.subList(first, Math.min(answeredAtEnd ? end + 1 : end, first + MOST_LINES)),
            first,
            terminal,
            passwords);
      }
    }
    return passwords;
  }

  private static void find(
      List<Exchange> batch, int first, boolean terminal, List<PlacedSecret> passwords) {
    String keys = start(InputRewriter.sent(batch, terminal));
    List<String> lines = keys.lines().toList();
    // A program that was given the word may only be repeating it.
    if (lines.isEmpty()
        || lines.size() > MOST_LINES
        || keys.length() >= MOST_BYTES
        || keys.matches("(?is).*pass(?:word|wd|phrase)\\W.*")) {
      return;
    }
    String before = Objects.toString(batch.get(0).pre().prompt(), "");
    for (Channel channel : Channel.values()) {
      var shown = new StringBuilder(before);
      for (int i = 0; i < batch.size() && shown.length() < MOST_BYTES; i++) {
        shown.append(start(batch.get(i).bytes(channel)));
      }
      String text = TerminalText.withoutEscapes(shown.toString());
      Matcher prompt = PROMPT_END.matcher(text);
      for (int n = 0, from = 0; n < lines.size() && prompt.find(); n++, from = prompt.end()) {
        int lineStart = text.lastIndexOf('\n', prompt.start()) + 1;
        String asked = text.substring(Math.max(from, lineStart), prompt.end());
        // "password: abc" alone on a line of stdout is a report, and asks for nothing.
        boolean reads =
            channel == Channel.STDERR
                || lineStart < from
                || text.startsWith("\n", prompt.end())
                || text.startsWith("\r\n", prompt.end());
        boolean certain = reads && asked.toLowerCase(Locale.ROOT).contains("pass");
        // A single word may be the answer even so. It is masked, and matches only itself.
        boolean possible = !terminal && keys.strip().matches("\\S+");
        if ((certain || possible)
            && PasswordPrompts.asks(asked)
            && (prompt.end() < text.length()
                || batch.get(batch.size() - 1).exit() != null
                || n + 1 < lines.size())) {
          boolean lineEach =
              batch.size() >= lines.size() && batch.get(n).input() instanceof Input.Line;
          PlacedSecret password =
              PlacedSecret.input(
                  Keystrokes.corrected(lines.get(n)),
                  HiddenInputs.KIND,
                  lineEach ? first + n : first,
                  first + (lineEach ? n : batch.size() - 1));
          passwords.add(certain ? password : password.asDoubtful());
        }
      }
    }
  }

  private static String start(Bytes bytes) {
    return bytes.slice(0, Math.min(bytes.length(), MOST_BYTES)).text();
  }
}
