package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.echo.EchoAligner;
import dev.ccontrol.replay.internal.redact.rules.ValueShape;
import dev.ccontrol.replay.internal.redact.rules.Vocabulary;
import dev.ccontrol.replay.internal.terminal.InputReports;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the secrets that were typed. There are three cases: a line that the terminal hid, an answer
 * to a prompt that asks for a password, and a password field of a full-screen program.
 */
final class HiddenInputs {
  static final String KIND = "password-prompt";

  private static final String UNSEEN_KIND = "hidden-line";

  private static final Pattern FIELD =
      Pattern.compile("([^\\x00-\\x07\\x09-\\x1f]*+)([\\r\\n\\t])?");
  private static final Pattern STARS = Pattern.compile("[\\s\\x08_]*+\\*++[\\s\\x08_]*+");

  /** A byte that splits an answer into parts which are masked separately. */
  private static final String NOT_UTF8 = "\u00ff";

  private static final int FEWEST_STARS = 4;
  private static final int DRAWN_LAST = 512;

  private final List<Exchange> exchanges;
  private final boolean terminal;
  private final List<PlacedSecret> found;
  private final Map<String, Boolean> verdicts = new HashMap<>();

  /** The prompts at which the caller itself has turned the echo off. */
  private final Set<String> commandPrompts = new HashSet<>();

  private HiddenInputs(Tape tape) {
    exchanges = tape.exchanges();
    found = new ArrayList<>(TypedAheadPasswords.in(tape));
    terminal = tape.meta().kind() != TapeKind.PIPES;
  }

  static List<PlacedSecret> in(Tape tape) {
    var inputs = new HiddenInputs(tape);
    for (int next = 1; next < inputs.exchanges.size(); ) {
      next = inputs.examine(next) + 1;
    }
    return inputs.found;
  }

  /**
   * Examines the input that begins at an exchange, and returns the last exchange that it took up.
   */
  private int examine(int first) {
    Exchange exchange = exchanges.get(first);
    if (onlyReports(exchange)) {
      return first;
    }
    String prompt =
        Objects.requireNonNullElse(exchanges.get(beforeClicks(first)).pre().prompt(), "");
    boolean asked = verdicts.computeIfAbsent(prompt, PasswordPrompts::asks);
    if (Annotations.has(exchange, Exchange.PASSWORD_PROMPT)) {
      return asked || !isCommand(first, prompt) ? hiddenLine(first, prompt, asked) : first;
    }
    if (asked) {
      return promptedAnswer(first, prompt);
    }
    if (exchange.input() instanceof Input.Line line
        && line.echo() != Echo.NONE
        && Vocabulary.matches("echo-off", line.text())) {
      commandPrompts.add(prompt);
    }
    boolean inField = terminal && prompt.isEmpty() && exchange.input() instanceof Input.Raw;
    return inField && mayBeField(first) ? passwordField(first) : first;
  }

  /**
   * A hidden line is a credential if its prompt or its look says so, or if it is unfinished and so
   * cannot be judged. Otherwise it may be a command, and is doubtful.
   */
  private int hiddenLine(int first, String prompt, boolean asked) {
    int last = endOfLine(first);
    String answer = answerIn(exchanges.subList(first, last + 1));
    String text = Bytes.ofLatin1(answer).text();
    String drawn = drawnBefore(first);
    if (asked
        || PasswordPrompts.mentions(prompt.isBlank() ? drawn : prompt)
        || Vocabulary.matches("pin-or-password", text)
        || ValueShape.isGenerated(text)
        || text.indexOf('\ufffd') >= 0
        || !isEntered(exchanges.get(last))) {
      addCredential(answer, first, last);
    } else if (!text.isBlank()) {
      // A choice from a menu must stay readable in the menu.
      boolean common =
          text.length() < FEWEST_STARS
              || ValueShape.isDefaultPassword(text)
              || wasShown(answer, first);
      found.add(
          new PlacedSecret(
              new Secret(text, UNSEEN_KIND, null, true),
              EditFinder.Place.INPUT,
              first,
              last,
              common));
    }
    return last;
  }

  private int promptedAnswer(int first, String prompt) {
    int last = endOfLine(first);
    List<Exchange> typing = exchanges.subList(first, last + 1);
    String answer = answerIn(typing);
    if (answers(prompt, answer, typing)) {
      addCredential(answer, first, last);
    }
    return last;
  }

  private int passwordField(int first) {
    int last = endOfLine(first);
    String answer = unseenIn(exchanges.subList(first, last + 1));
    addCredential(answer, first, last);
    return answer.isEmpty() ? first : last;
  }

  /** Bytes that are not UTF-8 stay in the tape, and split the text around them. */
  private void addCredential(String answer, int first, int last) {
    for (String part : Bytes.ofLatin1(answer).text().split("\ufffd", -1)) {
      if (!part.isEmpty()) {
        found.add(PlacedSecret.input(part, KIND, first, last));
      }
    }
  }

  private static boolean isEntered(Exchange last) {
    Bytes keys = InputRewriter.keys(last);
    return last.input() instanceof Input.Line
        || keys.indexOf('\r', 0) >= 0
        || keys.indexOf('\n', 0) >= 0;
  }

  private int endOfLine(int first) {
    int last = first;
    while (last + 1 < exchanges.size() && lineGoesOn(exchanges.get(last))) {
      last++;
    }
    return last;
  }

  /** Returns whether the start-up output or the answer just before an exchange holds a text. */
  private boolean wasShown(String text, int index) {
    return shownBy(exchanges.subList(0, 1)).contains(text)
        || shownBy(exchanges.subList(index - 1, index)).contains(text);
  }

  private String drawnBefore(int index) {
    Bytes before = exchanges.get(beforeClicks(index) - 1).bytes(Channel.STDOUT);
    return before.slice(Math.max(0, before.length() - DRAWN_LAST), before.length()).text();
  }

  /**
   * Returns whether a hidden line is a shell command: it follows the prompt at which the caller
   * typed {@code stty -echo}.
   */
  private boolean isCommand(int index, String prompt) {
    return !prompt.isEmpty()
        && commandPrompts.contains(prompt)
        && !exchanges.get(index - 1).output().isEmpty()
        && !Annotations.has(exchanges.get(index), Annotations.TYPED_AHEAD);
  }

  /**
   * Returns whether keys may go to a password field: a password's label was drawn last, or the
   * program answers them with stars.
   */
  private boolean mayBeField(int index) {
    return PasswordPrompts.asks(drawnBefore(index).replace("\u001b", " \u001b"))
        || (drawsStars(index) && !drawsStars(index - 1));
  }

  private boolean drawsStars(int index) {
    Exchange exchange = exchanges.get(index);
    Bytes output = exchange.bytes(Channel.STDOUT);
    return exchange.input() instanceof Input.Raw raw
        && raw.data().indexOf('*', 0) != 0
        && output.length() <= DRAWN_LAST
        && STARS.matcher(TerminalText.withoutEscapes(output.text())).matches();
  }

  private static boolean lineGoesOn(Exchange exchange) {
    return exchange.input() instanceof Input.Resize
        || (exchange.input() instanceof Input.Raw raw
            && raw.data().indexOf('\r', 0) < 0
            && raw.data().indexOf('\n', 0) < 0
            && raw.data().indexOf(3, 0) < 0);
  }

  /** Returns the first line of the keys, corrected, with one char per byte. */
  private String answerIn(List<Exchange> typing) {
    String keys = keysOf(typing, NOT_UTF8).lines().findFirst().orElse("");
    return new VisibleText(keys, terminal).text().replaceFirst("[\\x00-\\x08\\x0a-\\x1f].*", "");
  }

  /**
   * Returns whether an answer to a password prompt is a secret. One that was echoed is only if it
   * is one word of some length, and either the prompt says "pass" or the word looks generated, as
   * the keys of cloud logins do.
   */
  private boolean answers(String prompt, String answer, List<Exchange> typing) {
    if (Vocabulary.matches("yes-or-no", answer) && Vocabulary.occurs("question", prompt)) {
      return false;
    }
    return !terminal
        || !shownBy(typing).startsWith(answer)
        || (Vocabulary.matches("echoed-password", answer)
            && (prompt.toLowerCase(Locale.ROOT).contains("pass")
                || Vocabulary.matches("echoed-key", answer))
            && !Vocabulary.occurs("asks-for-a-name", prompt));
  }

  /**
   * Returns a field's text if it was never drawn, and was ended by Enter or Tab or shown as stars.
   * Anything else was an editor's text or commands.
   */
  private String unseenIn(List<Exchange> typing) {
    Matcher field = FIELD.matcher(keysOf(typing, "\t"));
    String answer = field.lookingAt() ? new VisibleText(field.group(1), true).text() : "";
    String shown = shownBy(typing);
    boolean isField = field.group(2) != null || shown.contains("*".repeat(FEWEST_STARS));
    return isField
            && answer.length() >= FEWEST_STARS
            && !shown.contains(answer.substring(0, FEWEST_STARS))
        ? answer
        : "";
  }

  /** Returns what was typed or pasted, with {@code forMouse} wherever the mouse came in between. */
  private String keysOf(List<Exchange> typing, String forMouse) {
    String keys = Bytes.join(typing.stream().map(InputRewriter::keys).toList()).latin1();
    return terminal ? InputReports.typed(keys, forMouse) : keys;
  }

  /**
   * Returns the first of the reports just before an exchange that drew no text, or else its own
   * index. A click that puts the cursor into a field does not draw the field's label again.
   */
  private int beforeClicks(int index) {
    int first = index;
    while (onlyReports(exchanges.get(first - 1))
        && shownBy(exchanges.subList(first - 1, first)).isBlank()) {
      first--;
    }
    return first;
  }

  private boolean onlyReports(Exchange exchange) {
    return exchange.input() instanceof Input.Raw raw
        && raw.data().indexOf(0x1b, 0) == 0
        && keysOf(List.of(exchange), "").isEmpty();
  }

  private static String shownBy(List<Exchange> typing) {
    var parts = new ArrayList<Bytes>();
    for (Exchange exchange : typing) {
      EchoAligner.withEchoInOutput(exchange).output().forEach(chunk -> parts.add(chunk.data()));
    }
    return new VisibleText(new ByteStream(parts).slice(0, ByteStream.CONTEXT).latin1(), true)
        .text();
  }
}
