package dev.ccontrol.replay.internal.engine;

import dev.ccontrol.replay.transport.Transport;
import java.util.concurrent.atomic.AtomicBoolean;

/** A transport that does one more thing, once, after it has been closed. */
final class ClosingTransport extends ForwardingTransport {
  private final Runnable afterClose;
  private final AtomicBoolean closed = new AtomicBoolean();

  ClosingTransport(Transport inner, Runnable afterClose) {
    super(inner);
    this.afterClose = afterClose;
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      try {
        super.close();
      } finally {
        afterClose.run();
      }
    }
  }
}
