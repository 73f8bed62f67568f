package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.ArtifactMasker;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.transport.ForwardingListener;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The secrets that a session has met so far: those of its launch, those typed at password prompts,
 * and those in its recent output. Thread-safe.
 */
public final class SessionSecrets {
  /** How much output is kept to be searched when a snapshot is taken. */
  private static final int RECENT_BYTES = 1 << 20;

  private final Call call;
  private final TypedPasswordTracker passwords;
  private final ArrayDeque<Bytes> recent = new ArrayDeque<>();
  private long recentBytes;

  public SessionSecrets(Call call) {
    this.call = call;
    this.passwords = new TypedPasswordTracker(call);
  }

  /** Opens a transport, and watches both of its sides. */
  public Transport open(Function<TransportListener, Transport> opener, TransportListener listener) {
    return passwords.open(
        opener,
        new ForwardingListener(listener) {
          @Override
          public void output(Channel channel, Bytes data) {
            keep(data);
            super.output(channel, data);
          }
        });
  }

  private synchronized void keep(Bytes data) {
    recent.add(data);
    recentBytes += data.length();
    while (recentBytes - recent.element().length() >= RECENT_BYTES) {
      recentBytes -= recent.remove().length();
    }
  }

  /** Masks an error message. To stay quick, it does not search the earlier output. */
  public String mask(String text) {
    return passwords.mask(text);
  }

  /** Returns what masks screens, or nothing if masking is off. The call itself learns nothing. */
  public Optional<ArtifactMasker> masker() {
    Secrets known = passwords.informedCall().secrets();
    if (known == null) {
      return Optional.empty();
    }
    Bytes output;
    synchronized (this) {
      output = Bytes.join(List.copyOf(recent));
    }
    Tape shown =
        Tape.of(call.meta(), List.of(Exchange.of(null, new Chunk(0, Channel.STDOUT, output))));
    return Optional.of(new ArtifactMasker(known.copy(), shown));
  }
}
