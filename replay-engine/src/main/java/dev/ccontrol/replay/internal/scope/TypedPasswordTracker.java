package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.PasswordPrompts;
import dev.ccontrol.replay.internal.terminal.InputReports;
import dev.ccontrol.replay.internal.transport.ForwardingListener;
import dev.ccontrol.replay.internal.transport.ForwardingTransport;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes what a session types at password prompts, to keep it out of the session's errors. A tape's
 * passwords are found only once it is whole, and an error may come sooner. Thread-safe.
 */
public final class TypedPasswordTracker {
  private static final int LONGEST = 4096;

  private final Call call;
  private final Set<String> answers = new LinkedHashSet<>();
  private volatile LastLine shown = LastLine.EMPTY;

  /** The prompt that was last found to ask for no password; null while one may be being typed. */
  private volatile @Nullable Bytes ordinary;

  private boolean asks;
  private Bytes typed = Bytes.EMPTY;

  public TypedPasswordTracker(Call call) {
    this.call = call;
  }

  /** Opens a transport, and watches both of its sides. */
  public Transport open(Function<TransportListener, Transport> opener, TransportListener listener) {
    Transport program =
        opener.apply(
            new ForwardingListener(listener) {
              @Override
              public void output(Channel channel, Bytes data) {
                shown = shown.after(data);
                super.output(channel, data);
              }
            });
    return new ForwardingTransport() {
      @Override
      public Transport inner() {
        return program;
      }

      @Override
      public InputMode write(Bytes data) {
        LastLine prompt = shown;
        InputMode mode = super.write(data);
        if (mode == InputMode.HIDDEN || !isOrdinary(prompt)) {
          note(prompt, data, mode);
        }
        return mode;
      }
    };
  }

  private boolean isOrdinary(LastLine prompt) {
    Bytes known = ordinary;
    return known != null && known.equals(prompt.raw());
  }

  private synchronized void note(LastLine prompt, Bytes keys, InputMode mode) {
    if (typed.isEmpty()) {
      asks = PasswordPrompts.asks(prompt.get());
    }
    if ((asks || mode == InputMode.HIDDEN) && typed.length() < LONGEST) {
      typed = typed.concat(keys.slice(0, Math.min(keys.length(), LONGEST)));
    }
    if (!typed.isEmpty() && (keys.indexOf('\r', 0) >= 0 || keys.indexOf('\n', 0) >= 0)) {
      answers.add(answer());
      typed = Bytes.EMPTY;
    }
    ordinary = asks || !typed.isEmpty() ? null : prompt.raw();
  }

  private String answer() {
    Bytes keys = Bytes.ofLatin1(InputReports.typed(typed.latin1(), ""));
    return Keystrokes.corrected(keys.text().lines().findFirst().orElse(""));
  }

  /** As {@link Call#mask}, with the typed passwords too. */
  public String mask(String text) {
    return informedCall().mask(text);
  }

  /** Returns a call that knows the passwords. The real one learns nothing, as these are guesses. */
  Call informedCall() {
    List<String> guesses;
    synchronized (this) {
      guesses =
          Stream.concat(answers.stream(), Stream.of(answer()))
              .filter(each -> !each.isEmpty())
              .toList();
    }
    Call knowing = guesses.isEmpty() ? call : call.twin();
    guesses.forEach(knowing::learnSecret);
    return knowing;
  }
}
