package dev.ccontrol.replay.fake;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import java.util.Optional;

/**
 * A console with no terminal and no input, which drops all output. Tests override what they need.
 */
public class IdleConsole implements Console, Console.Attachment {
  @Override
  public Optional<TerminalSize> terminal() {
    return Optional.empty();
  }

  @Override
  public Attachment attach(boolean rawKeys, Events events) {
    return this;
  }

  @Override
  public Bytes read(int max) {
    return Bytes.EMPTY;
  }

  @Override
  public boolean write(Channel channel, Bytes data) {
    return true;
  }

  @Override
  public boolean outputClosed() {
    return false;
  }

  @Override
  public void close() {}
}
