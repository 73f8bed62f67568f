package dev.ccontrol.replay;

import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.internal.deck.Library;
import dev.ccontrol.replay.internal.engine.Engine;
import dev.ccontrol.replay.internal.engine.Unstored;
import dev.ccontrol.replay.internal.index.ProgramTapes;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.session.Session;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.List;
import java.util.Map;

/**
 * Stands in for programs from a fixed set of tapes, and never starts a real one: a miss is a {@link
 * TapeMissException}. Get one from {@link Replay#player}, and open it directly or through {@link
 * Session#open}. Messages call the tapes {@code #1}, {@code #2} and so on. Thread-safe.
 */
public final class Player implements TransportFactory {
  private final Engine engine;
  private final Map<String, ProgramTapes> byProgram;
  private final Library library = new Unstored();

  Player(Engine engine, List<Tape> tapes) {
    this.engine = engine;
    this.byProgram = ProgramTapes.byProgram(tapes);
  }

  @Override
  public Transport open(Launch launch, TransportListener listener) {
    return engine.play(
        launch, listener, byProgram.getOrDefault(launch.programName(), ProgramTapes.NONE), library);
  }
}
