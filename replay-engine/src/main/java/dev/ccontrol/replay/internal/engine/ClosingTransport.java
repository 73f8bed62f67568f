package dev.ccontrol.replay.internal.engine;

import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;

/** A transport that does one more thing, once, after it has been closed. */
final class ClosingTransport implements Transport {
  private final Transport inner;
  private final Runnable afterClose;
  private final AtomicBoolean closed = new AtomicBoolean();

  ClosingTransport(Transport inner, Runnable afterClose) {
    this.inner = inner;
    this.afterClose = afterClose;
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      try {
        inner.close();
      } finally {
        afterClose.run();
      }
    }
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
  public OptionalLong pid() {
    return inner.pid();
  }
}
