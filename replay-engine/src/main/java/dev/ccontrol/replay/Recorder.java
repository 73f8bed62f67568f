package dev.ccontrol.replay;

import dev.ccontrol.replay.internal.scope.Launcher;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.function.Consumer;

/**
 * Records whatever is said over another transport. Get one from {@link Replay#recorder}, and open
 * it directly or through {@link Session#open}. Closing a transport that it opened hands the tape,
 * with secrets masked, to the sink on the closing thread. Thread-safe.
 *
 * <pre>{@code
 * List<Tape> tapes = new ArrayList<>();
 * Recorder recorder = replay.recorder(replay::open, tapes::add);
 * try (var live = Session.open(echo, recorder, SessionOptions.defaults())) {
 *   live.expectEof();
 * }
 * try (var again = Session.open(echo, replay.player(tapes), SessionOptions.defaults())) {
 *   assertEquals("hi\n", again.expectEof().text());
 * }
 * }</pre>
 */
public final class Recorder implements TransportFactory {
  private final Launcher launcher;
  private final TransportFactory transport;
  private final Consumer<Tape> sink;

  Recorder(Launcher launcher, TransportFactory transport, Consumer<Tape> sink) {
    this.launcher = launcher;
    this.transport = transport;
    this.sink = sink;
  }

  @Override
  public Transport open(Launch launch, TransportListener listener) {
    return launcher.record(launch, listener, transport, sink);
  }
}
