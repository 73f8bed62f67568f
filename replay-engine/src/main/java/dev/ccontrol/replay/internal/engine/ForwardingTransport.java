package dev.ccontrol.replay.internal.engine;

import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import java.time.Duration;
import java.util.OptionalLong;

/** A transport that leaves all to another, but for what a subclass adds. */
abstract class ForwardingTransport implements Transport {
  private final Transport inner;

  ForwardingTransport(Transport inner) {
    this.inner = inner;
  }

  @Override
  public void close() {
    inner.close();
  }

  @Override
  public InputMode write(Bytes data) {
    return inner.write(data);
  }

  @Override
  public void sendEof() {
    inner.sendEof();
  }

  @Override
  public void resize(TerminalSize size) {
    inner.resize(size);
  }

  @Override
  public void signal(Signal signal) {
    inner.signal(signal);
  }

  @Override
  public void reply(Bytes answer) {
    inner.reply(answer);
  }

  @Override
  public void sendEofWhenDrained(Runnable beforeEof) {
    inner.sendEofWhenDrained(beforeEof);
  }

  @Override
  public OptionalLong inputConsumed() {
    return inner.inputConsumed();
  }

  @Override
  public long inputWanted() {
    return inner.inputWanted();
  }

  @Override
  public boolean waitsForInput() {
    return inner.waitsForInput();
  }

  @Override
  public boolean awaiting(Duration timeout) {
    return inner.awaiting(timeout);
  }

  @Override
  public boolean pausing(Duration timeout) {
    return inner.pausing(timeout);
  }

  @Override
  public void screenInUse() {
    inner.screenInUse();
  }

  @Override
  public boolean spareBackground() {
    return inner.spareBackground();
  }

  @Override
  public OptionalLong pid() {
    return inner.pid();
  }
}
