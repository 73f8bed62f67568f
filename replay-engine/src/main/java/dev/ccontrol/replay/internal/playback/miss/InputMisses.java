package dev.ccontrol.replay.internal.playback.miss;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.error.TapeMissException.Kind;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.conversation.TwoLineDiff;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Matchers;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.playback.input.Position;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.storage.index.InputNode;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.internal.terminal.InputReports;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Explains why a call that has been replaying cannot go on. */
public final class InputMisses {
  private static final String END_OF_INPUT = "(end of input)";

  private static final Pattern AT_CELL = Pattern.compile("row \\d+, column \\d+\\)");

  private final Call call;
  private final boolean terminal;

  public InputMisses(Call call, boolean terminal) {
    this.call = call;
    this.terminal = terminal;
  }

  /**
   * Explains input that nothing answers.
   *
   * @param at where the call is, and {@code current} the exchange that it played last
   * @param pending the bytes sent since
   * @param control the EOF, resize or signal that followed them
   */
  public TapeMissException unanswered(
      Position at,
      TapeEntry current,
      int number,
      String prompt,
      Bytes pending,
      @Nullable Input control) {
    Input received = pending.isEmpty() ? requireNonNull(control) : firstInput(pending, at.node());
    learn(at, received, prompt);
    String sent = describe(received);
    String id = current.stored().id();
    String headline = "input " + number + " of this " + call.launch().programName() + " session ";
    // Most tapes end with an EOF, so finding one elsewhere says nothing about this call.
    TapeEntry elsewhere = sent.equals(END_OF_INPUT) ? null : at.tree().anywhere(received);
    if (at.node().isLeaf()) {
      var report =
          new MissReport(
              call, headline + "comes after the recording: the tape ends here, at " + current);
      boolean withheld =
          terminal
              && elsewhere == null
              && !pending.isEmpty()
              && !sent.equals(END_OF_INPUT)
              && mayHide(prompt, current.tape());
      return (withheld
              ? report.line("  The input is not shown, since this prompt may ask for a secret.")
              : report.received(sent))
          .line(
              elsewhere == null
                  ? "What the program does next was never recorded."
                  : outOfOrder(elsewhere, current))
          .toMiss(Kind.TAPE_ENDS, id);
    }
    InputNode nearest = at.node().nearestChild(received);
    TapeEntry entry = nearest.entries().get(0);
    String recorded = describe(requireNonNull(entry.exchange().input()));
    var report =
        new MissReport(
                call,
                headline
                    + (elsewhere == null ? "was never recorded" : "was recorded, but not here"),
                ". The nearest is " + entry + ", which differs in input:")
            .contrast(recorded, sent);
    if (elsewhere != null) {
      return report
          .line(outOfOrder(elsewhere, current))
          .toMiss(Kind.OUT_OF_ORDER, elsewhere.stored().id());
    }
    var reasons = new ArrayList<String>();
    if (nearest.input() instanceof Input.Line line
        && received instanceof Input.Line typed
        && !line.text().contains("{{secret:")) {
      Matchers.acceptsInput(call, line.text(), typed.text(), reasons);
    }
    String refusedSecret = new Templates(entry.tape(), call).explain(recorded, sent, at.bindings());
    return report
        .reasons(reasons)
        .line(refusedSecret != null ? refusedSecret : remedy(recorded, sent))
        .toMiss(Kind.NEVER_RECORDED, entry.stored().id());
  }

  /**
   * Returns whether input at this prompt may be a password. It is not if the tape has visible input
   * at the same prompt.
   */
  private static boolean mayHide(String prompt, Tape tape) {
    LastLine shown = LastLine.EMPTY;
    for (Exchange exchange : tape.exchanges()) {
      if (exchange.input() != null
          && shown.get().equals(prompt)
          && !exchange.annotations().containsKey(Exchange.PASSWORD_PROMPT)) {
        return false;
      }
      shown = shown.after(exchange);
    }
    return !prompt.isEmpty();
  }

  private static String outOfOrder(TapeEntry elsewhere, TapeEntry current) {
    String when =
        elsewhere.index() <= current.index()
            ? "earlier in the conversation"
            : elsewhere.index() == current.index() + 1
                ? "after other inputs"
                : "later in the conversation";
    return "It was recorded "
        + when
        + ", at "
        + elsewhere
        + ". If order does not matter to this program, pass --match-order any.";
  }

  private static String remedy(String recorded, String sent) {
    if (AT_CELL.matcher(recorded).find() && AT_CELL.matcher(sent).find()) {
      return "The mouse must do the same, at the same cell, as in the recording.";
    }
    if (recorded.startsWith(sent)) {
      return "That is only the start of the recorded input; send the rest before waiting.";
    }
    if (recorded.replaceAll("\\s+", "").equals(sent.replaceAll("\\s+", ""))) {
      return "Only white space differs; --stdin-matcher whitespace accepts that.";
    }
    return recorded
            .replaceAll("[0-9a-f]*[0-9][0-9a-f]*", "0")
            .equals(sent.replaceAll("[0-9a-f]*[0-9][0-9a-f]*", "0"))
        ? "Only numbers differ. If they are times or ids, pass --normalize or --normalize-regex; else edit that input in the tape."
        : "Send the recorded input, or edit it in the tape.";
  }

  /**
   * Returns the first line of the pending bytes if a line may come here; else all of them as raw
   * input.
   */
  private Input firstInput(Bytes pending, InputNode node) {
    if (terminal && pending.equals(Keystrokes.CTRL_D)) {
      return new Input.Raw(pending, Echo.NONE);
    }
    for (int i = 0; i < pending.length() && (terminal || node.hasLines() || node.isLeaf()); i++) {
      if (pending.get(i) == '\n' || (terminal && pending.get(i) == '\r')) {
        String keys = pending.slice(0, i).text();
        return new Input.Line(terminal ? Keystrokes.corrected(keys) : keys, Echo.NONE);
      }
    }
    return new Input.Raw(pending, Echo.NONE);
  }

  /** Searches the unanswered input for secrets before it is quoted, since it may be a password. */
  private void learn(Position at, Input received, String prompt) {
    Secrets secrets = call.secrets();
    if (secrets == null) {
      return;
    }
    Exchange sent = Exchange.of(received).withPre(Precondition.prompt(prompt));
    TapeEntry next = at.node().isLeaf() ? null : at.node().firstChild().entries().get(0);
    if (next != null && next.exchange().annotations().containsKey(Exchange.PASSWORD_PROMPT)) {
      sent = sent.withAnnotation(Exchange.PASSWORD_PROMPT, true);
    }
    secrets.learn(Tape.of(call.meta(), List.of(Exchange.of(null, Chunk.of(prompt)), sent)));
  }

  private String describe(Input input) {
    if (input instanceof Input.Resize resize) {
      return "(resize to " + resize.size() + ")";
    }
    if (input instanceof Input.Kill kill) {
      return "(signal SIG" + kill.signal() + ")";
    }
    Bytes bytes = Keystrokes.of(input, terminal);
    return bytes == null || (terminal && bytes.equals(Keystrokes.CTRL_D))
        ? END_OF_INPUT
        : terminal ? InputReports.inWords(bytes) : bytes.text();
  }

  public TapeMissException waitedPastCut(TapeEntry current, Duration wait) {
    return new MissReport(
            call,
            "the tape ends here: the recording was stopped %d ms into %s, with the program still running, and this session waits %s"
                .formatted(
                    current.exchange().durationMillis(),
                    current,
                    wait.toDays() > 0 ? "for its end" : wait.toMillis() + " ms for more"))
        .toMiss(Kind.TAPE_ENDS, current.stored().id());
  }

  public TapeMissException waitedPastSignal(TapeEntry current, long watchedMillis, Duration wait) {
    return new MissReport(
            call,
            "the recording sent a signal %d ms into %s, so the tape does not tell what a wait of %d ms would have brought"
                .formatted(watchedMillis, current, TimeUnit.MILLISECONDS.convert(wait)))
        .toMiss(Kind.TAPE_ENDS, current.stored().id());
  }

  public TapeMissException readsOn(TapeEntry current) {
    return new MissReport(
            call,
            "the tape's output ends here: the recording's reader went away after "
                + current
                + ", and this session's reads on")
        .toMiss(Kind.TAPE_ENDS, current.stored().id());
  }

  public TapeMissException waitedForSkippedAnswer(TapeEntry current) {
    return new MissReport(
            call,
            "this session waits for more output at "
                + current
                + ", where the recording sent its next input without waiting, so the tape does not tell what would have come")
        .toMiss(Kind.TAPE_ENDS, current.stored().id());
  }

  /** Explains that the only tape with this input has answered an earlier one otherwise. */
  public TapeMissException otherAnswer(
      TapeEntry current, List<Exchange> played, TapeEntry entry, List<Exchange> recorded) {
    return new MissReport(
            call,
            "this input was recorded, at "
                + entry
                + ", but that tape answers earlier input otherwise than "
                + current.stored().id()
                + ", which was played so far",
            ":")
        .line(
            TwoLineDiff.of(
                "played  ",
                call.mask(answers(played)),
                "recorded",
                call.mask(
                    answers(
                        recorded.subList(
                            0, Math.max(2, Math.min(recorded.size(), played.size())))))))
        .line("The two were recorded in different states. Give each its own --tag, or delete one.")
        .toMiss(Kind.OTHER_STATE, entry.stored().id());
  }

  private static String answers(List<Exchange> exchanges) {
    return Transcript.of(exchanges.subList(1, exchanges.size())).text();
  }

  public TapeMissException otherState(
      TapeEntry entry, String field, String recorded, String actual, List<String> reasons) {
    return new MissReport(
            call, "this input was recorded, at " + entry + ", which differs in " + field, ":")
        .contrast(recorded, actual)
        .reasons(reasons)
        .line(
            field.equals("prompt")
                ? "If the difference does not matter, give that exchange a pre.promptRegex, or pass --normalize."
                : "If the difference does not matter, remove pre.stateHash from that exchange.")
        .toMiss(Kind.OTHER_STATE, entry.stored().id());
  }

  public TapeMissException ambiguous(TapeEntry one, TapeEntry other) {
    String tag = one.tape().meta().tag();
    String otherTag = other.tape().meta().tag();
    boolean tagsDiffer = TapeIdentity.haveRivalTags(one.tape().meta(), other.tape().meta());
    return new MissReport(
            call,
            one
                + " and "
                + other
                + " answer differently, and "
                + (tagsDiffer
                    ? "no tag was asked for"
                    : "nothing on the tapes tells them apart. They may differ in a masked or inherited credential"),
            ":")
        .line(TwoLineDiff.of("first ", call.mask(answer(one)), "second", call.mask(answer(other))))
        .line(
            tagsDiffer
                ? "Pass --tag " + tag + " or --tag " + otherTag + "."
                : "Record each with its own --tag and ask for it by that tag, or delete one.")
        .toMiss(Kind.AMBIGUOUS, one.stored().id());
  }

  private static String answer(TapeEntry entry) {
    ExitStatus exit = entry.exchange().exit();
    return Transcript.of(List.of(entry.exchange())).text() + (exit == null ? "" : "(" + exit + ")");
  }

  public TapeMissException incomplete(TapeEntry next) {
    int left = next.tape().exchanges().size() - next.index();
    return new MissReport(
            call,
            "the session ended with "
                + left
                + " recorded "
                + (left == 1 ? "exchange" : "exchanges")
                + " unplayed, from "
                + next,
            ":")
        .line(
            "  recorded  "
                + TwoLineDiff.brief(call.mask(describe(requireNonNull(next.exchange().input())))))
        .line("Send the rest, record the tape again, or leave out --require-complete.")
        .toMiss(Kind.INCOMPLETE, next.stored().id());
  }
}
