package dev.ccontrol.replay.internal.terminal;

import dev.ccontrol.replay.text.Bytes;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Separates a real terminal's automatic replies from a person's keys, which arrive on one stream.
 *
 * <p>One thread may call {@link #sawOutput} while another calls {@link #split} and {@link #flush}.
 */
public final class ReplySplitter {
  /** A longer sequence is taken for keys, which bounds what is held back. */
  static final int MAX_REPLY_BYTES = 4096;

  private static final String PASTE_START = InputReports.PASTE_START;
  private static final String PASTE_END = InputReports.PASTE_END;

  private static final Pattern REPLY =
      Pattern.compile(
          """
          \\e (?: \\[ (?: (?<cursor> \\d+ ; \\d+ R )    # CPR
                        | \\d [\\d;]* [nt]               # DSR, window reports
                        | \\? [\\d;]* [cnuRS]            # DA1, DSR, kitty flags, DECXCPR, graphics
                        | > [\\d;]* [cm]                 # DA2, modifier keys
                        | \\?? \\d+ ; \\d+ \\$ y         # DECRPM
                        | [IO] )                         # focus in and out
                | \\] \\d+ ; [\\x20-\\x7e]* (?: \\a | \\e \\\\ )              # OSC colours
                | P (?: [>!] \\| | [01] [$+] r ) [\\x20-\\x7e]* \\e \\\\     # XTVERSION, DA3, DECRQSS, XTGETTCAP
                | _ G i = [\\x20-\\x7e]* \\e \\\\ )                          # kitty graphics
          """,
          Pattern.COMMENTS);

  /** F3 with modifiers. A report of a cursor near the start of the first row looks the same. */
  private static final Pattern MODIFIED_F3 = Pattern.compile("\\e\\[1;(?:[2-9]|1[0-6])R");

  private final AtomicInteger cursorReportsDue = new AtomicInteger();
  private final QueryDetector detector = new QueryDetector(cursorReportsDue::incrementAndGet);
  private final BooleanSupplier focusIsKey;
  private Bytes held = Bytes.EMPTY;
  private boolean pasting;
  private int pasteEndMatched;

  /** Takes changes of focus for replies. */
  public ReplySplitter() {
    this(() -> false);
  }

  /** {@code focusIsKey} is asked at each change of focus whether it counts among the keys. */
  public ReplySplitter(BooleanSupplier focusIsKey) {
    this.focusIsKey = focusIsKey;
  }

  /** Takes the program's output, before the terminal gets it, to learn which replies are due. */
  public void sawOutput(Bytes output) {
    synchronized (detector) {
      detector.feed(output);
    }
  }

  /**
   * Hands each part of the input to one of the two consumers, in order. The start of a reply whose
   * end has not come is held back for the next call; an ESC on its own never is.
   */
  public void split(Bytes input, Consumer<Bytes> keys, Consumer<Bytes> replies) {
    Bytes all = held.concat(input);
    held = Bytes.EMPTY;
    if (!pasting && all.indexOf(Ascii.ESC, 0) < 0) {
      pass(all, keys);
      return;
    }
    String text = all.latin1();
    Matcher reply = REPLY.matcher(text);
    int passed = 0;
    int at = 0;
    while ((at = text.indexOf(Ascii.ESC, skipPasted(text, at))) >= 0) {
      int left = text.length() - at;
      if (text.startsWith(PASTE_START, at)) {
        pasting = true;
        at += PASTE_START.length();
      } else if (reply.region(at, at + Math.min(left, MAX_REPLY_BYTES)).lookingAt()) {
        if (wasSentByTerminal(reply)) {
          pass(all.slice(passed, at), keys);
          replies.accept(all.slice(at, reply.end()));
          passed = reply.end();
        }
        at = reply.end();
      } else if (reply.hitEnd() && isCutReply(left, at > 0 && at == passed)) {
        held = all.slice(at, all.length());
        break;
      } else {
        at++;
      }
    }
    pass(all.slice(passed, all.length() - held.length()), keys);
  }

  /** Hands over what is held back, as keys. Call it when the input has ended. */
  public void flush(Consumer<Bytes> keys) {
    Bytes rest = held;
    held = Bytes.EMPTY;
    pass(rest, keys);
  }

  private boolean wasSentByTerminal(Matcher reply) {
    if (reply.group("cursor") == null) {
      return !(InputReports.isFocus(reply.group()) && focusIsKey.getAsBoolean());
    }
    boolean due = cursorReportsDue.getAndUpdate(count -> Math.max(count - 1, 0)) > 0;
    return due || !MODIFIED_F3.matcher(reply.group()).matches();
  }

  /** A lone ESC is the Escape key. ESC and one byte is an Alt chord, unless a reply is due. */
  private boolean isCutReply(int length, boolean followsReply) {
    return length == 2
        ? followsReply || cursorReportsDue.get() > 0
        : length > 2 && length < MAX_REPLY_BYTES;
  }

  /** Returns where a bracketed paste that is under way ends. All of it counts as keys. */
  private int skipPasted(String text, int at) {
    for (; pasting && at < text.length(); at++) {
      char next = text.charAt(at);
      if (next != PASTE_END.charAt(pasteEndMatched)) {
        pasteEndMatched = next == Ascii.ESC ? 1 : 0;
      } else if (++pasteEndMatched == PASTE_END.length()) {
        pasteEndMatched = 0;
        pasting = false;
      }
    }
    return at;
  }

  private static void pass(Bytes part, Consumer<Bytes> consumer) {
    if (!part.isEmpty()) {
      consumer.accept(part);
    }
  }
}
