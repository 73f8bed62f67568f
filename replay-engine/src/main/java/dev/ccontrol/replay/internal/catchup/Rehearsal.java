package dev.ccontrol.replay.internal.catchup;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.call.Call;
import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.Contrast;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.conversation.TypedKeys;
import dev.ccontrol.replay.internal.terminal.Responder;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sends a real program the inputs of recorded exchanges, each once it has reached the point at
 * which that input was recorded, and keeps its output from the caller meanwhile.
 */
public final class Rehearsal {
  /**
   * How long output that differs must pause to count as a whole answer, at a prompt and without
   * one.
   */
  private static final long AT_PROMPT_NANOS = 100_000_000;

  private static final long NO_PROMPT_NANOS = 400_000_000;
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Call call;
  private final boolean terminal;
  private final HiddenOutput hidden;
  private final Transport program;
  private volatile @Nullable Responder responder;
  private final List<Bytes> replies = new ArrayList<>();
  private volatile @Nullable Transport replyTo;
  private @Nullable TypedKeys typed;
  private long sent;
  private LastLine shown = LastLine.EMPTY;

  /** Starts the program. The caller closes {@link #program}. */
  public Rehearsal(Call call, TransportFactory factory) {
    this.call = call;
    this.terminal = call.launch().onTerminal();
    this.hidden = new HiddenOutput(call.time());
    TerminalSize size = call.launch().terminal();
    this.responder = size == null ? null : new Responder(size, this::reply);
    this.program = factory.open(call.launch(), new Answering());
    replyTo = program;
    reply(Bytes.EMPTY);
  }

  /** Nobody else sees the hidden output, so its terminal queries are answered here. */
  private final class Answering implements TransportListener {
    @Override
    public void output(Channel channel, Bytes data) {
      Responder answering = responder;
      if (answering != null) {
        answering.feed(data);
      }
      hidden.output(channel, data);
    }

    @Override
    public void exited(ExitStatus status) {
      hidden.exited(status);
    }

    @Override
    public void failed(ReplayException failure) {
      hidden.failed(failure);
    }
  }

  /** A query can come before the transport has been returned to us. */
  private void reply(Bytes answer) {
    synchronized (replies) {
      replies.add(answer);
      Transport transport = replyTo;
      if (transport != null) {
        Bytes all = Bytes.join(replies);
        replies.clear();
        if (!all.isEmpty()) {
          transport.reply(all);
        }
      }
    }
  }

  public Transport program() {
    return program;
  }

  /** Lets the echo of these keys stand elsewhere than on the tape, as it does when typed ahead. */
  public void overlookEchoOf(Bytes keys) {
    var known = new TypedKeys();
    known.add(keys);
    typed = known;
  }

  /** Returns how many bytes have been sent to the program. */
  public long sent() {
    return sent;
  }

  /**
   * Sends an exchange's input, if it has one, and waits until the program has answered as recorded
   * or has answered otherwise and come to rest at the recorded prompt.
   *
   * @param promptRegex a pattern for the prompt that follows, in place of the output's last line
   * @return the answer
   * @throws ReplayException {@code E_REPLAY_MISMATCH} if the program does not get there
   */
  public Transcript perform(Exchange exchange, @Nullable String promptRegex, int index) {
    Input input = exchange.input();
    if (input != null) {
      Bytes bytes = Keystrokes.of(input, terminal);
      sent += bytes == null ? 0 : bytes.length();
      if (terminal
          && input instanceof Input.Line line
          && Annotations.has(exchange, Annotations.CR_LF)) {
        program.write(Bytes.utf8(line.text() + "\r\n"));
      } else {
        Keystrokes.send(input, program, terminal);
      }
    }
    try {
      Transcript expected = Transcript.of(List.of(exchange));
      Transcript alike =
          typed == null ? null : awaitAlike(expected.out(), typed, patience(exchange));
      Transcript answer = alike != null ? alike : awaitAnswer(exchange, promptRegex, index);
      hidden.drop(answer);
      shown = shown.after(answer.err()).after(answer.out());
      return alike != null ? expected : answer;
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private static long recordedNanos(Exchange exchange) {
    return TimeUnit.MILLISECONDS.toNanos(
        exchange.output().stream().mapToLong(Chunk::delayMillis).sum());
  }

  private long patience(Exchange exchange) {
    Duration timeout = call.settings().timeout();
    return (timeout.compareTo(PATIENCE) < 0 ? timeout : PATIENCE).toNanos()
        + 3 * recordedNanos(exchange);
  }

  /**
   * Returns just so much of the output as says the same but for echo, or null if it says otherwise.
   * What follows is new to the caller, or belongs to a later exchange.
   */
  private @Nullable Transcript awaitAlike(Bytes expected, TypedKeys keys, long patience)
      throws InterruptedException {
    long began = call.time().now();
    while (true) {
      HiddenOutput.State state = hidden.state();
      Bytes output = state.output().out();
      TypedKeys.Alignment aligned = keys.align(expected, output);
      Bytes echo = expected.slice(aligned.shown(), expected.length());
      Bytes rest = output.slice(aligned.output(), output.length());
      long left = began + (aligned.whole() ? NO_PROMPT_NANOS : patience) - call.time().now();
      boolean over = aligned.departed() || state.exit() != null || left <= 0;
      if (aligned.whole() && (over || rest.startsWith(echo) || !echo.startsWith(rest))) {
        return Transcript.of(
            Channel.STDOUT,
            output.slice(0, aligned.output() + (rest.startsWith(echo) ? echo.length() : 0)));
      }
      if (over) {
        return null;
      }
      hidden.awaitChange(state, left);
    }
  }

  private Transcript awaitAnswer(Exchange exchange, @Nullable String promptRegex, int index)
      throws InterruptedException {
    Transcript expected = Transcript.of(List.of(exchange));
    boolean midLine = exchange.input() instanceof Input.Raw && terminal;
    String prompt =
        midLine || exchange.output().isEmpty() ? "" : LastLine.EMPTY.after(exchange).get();
    long recorded = recordedNanos(exchange);
    long patience = patience(exchange);
    long deadline = call.time().now() + patience;
    while (true) {
      HiddenOutput.State state = hidden.state();
      Transcript answer = state.output();
      if (answer.startsWith(expected)) {
        return expected;
      }
      boolean differs = !answer.agreesWith(expected);
      long now = call.time().now();
      long due = deadline;
      if (differs && prompt.isEmpty() && promptRegex == null) {
        due = state.lastOutputAt() + NO_PROMPT_NANOS + recorded;
      } else if (differs && isAtPrompt(answer, prompt, promptRegex)) {
        due = state.lastOutputAt() + AT_PROMPT_NANOS;
      }
      if (due != deadline && (now - due >= 0 || state.exit() != null)) {
        HiddenSecrets.learn(call, exchange, answer);
        return answer;
      }
      if (state.exit() != null || now - deadline >= 0) {
        HiddenSecrets.learn(call, exchange, answer);
        throw new ReplayException(
            ErrorCode.E_REPLAY_MISMATCH,
            "the real program no longer gets to where the tape is: in exchange %d it %s.\n%s\nRecord the session again with --record overwrite."
                .formatted(
                    index,
                    state.exit() != null
                        ? "ended with " + state.exit()
                        : "did not reach the recorded prompt in " + patience / 1_000_000 + " ms",
                    contrast(expected, answer)));
      }
      hidden.awaitChange(state, Math.min(due - now, deadline - now));
    }
  }

  private boolean isAtPrompt(Transcript answer, String prompt, @Nullable String promptRegex) {
    for (Channel channel : Channel.values()) {
      String line = (terminal ? shown : LastLine.EMPTY).after(answer.on(channel)).get();
      if (!answer.on(channel).isEmpty()
          && (promptRegex != null
              ? Pattern.compile(promptRegex).matcher(line).find()
              : call.rules().normalize(line).endsWith(call.rules().normalize(prompt)))) {
        return true;
      }
    }
    return false;
  }

  /** Waits for the program to end, but no longer than this. */
  public void awaitExit(Duration timeout) {
    long deadline = call.time().now() + timeout.toNanos();
    try {
      for (var state = hidden.state();
          state.exit() == null && deadline - call.time().now() > 0;
          state = hidden.state()) {
        hidden.drop(state.output());
        hidden.awaitChange(state, deadline - call.time().now());
      }
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private static ReplayException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new ReplayException(
        ErrorCode.E_IO, "interrupted while waiting for the real program", cause);
  }

  /** Shows where the program's answer departs from the tape's, with secrets masked. */
  public String contrast(Transcript expected, Transcript answer) {
    return Contrast.of("tape   ", call.mask(expected.text()), "program", call.mask(answer.text()));
  }

  /**
   * Ends the rehearsal: the listener gets the output beyond the last answer, and all that follows.
   */
  public void release(TransportListener listener) {
    responder = null;
    hidden.release(listener);
  }
}
