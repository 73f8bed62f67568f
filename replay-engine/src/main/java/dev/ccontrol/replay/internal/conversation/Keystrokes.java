package dev.ccontrol.replay.internal.conversation;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import org.jspecify.annotations.Nullable;

/** Input as the bytes that a program receives. */
public final class Keystrokes {
  public static final Bytes CTRL_D = Bytes.utf8("\u0004");

  private Keystrokes() {}

  /** Returns an input's bytes, or null if it is not made of bytes. */
  public static @Nullable Bytes of(Input input, boolean terminal) {
    if (input instanceof Input.Line line) {
      return Bytes.utf8(line.text() + (terminal ? '\r' : '\n'));
    }
    if (input instanceof Input.Raw raw) {
      return raw.data();
    }
    return input instanceof Input.Eof && terminal ? CTRL_D : null;
  }

  /** Does to a program what the input says. */
  public static void send(Input input, Transport transport, boolean terminal) {
    if (input instanceof Input.Eof) {
      transport.sendEof();
    } else if (input instanceof Input.Resize resize) {
      transport.resize(resize.size());
    } else if (input instanceof Input.Kill kill) {
      transport.signal(kill.signal());
    } else {
      transport.write(requireNonNull(of(input, terminal)));
    }
  }

  public static boolean isBackspace(int key) {
    return key == 0x7f || key == '\b';
  }

  public static boolean isLineEnd(int key) {
    return key == '\r' || key == '\n';
  }

  /** Returns the line that keys leave when each Backspace removes the character before it. */
  public static String corrected(String keys) {
    if (keys.indexOf(0x7f) < 0 && keys.indexOf('\b') < 0) {
      return keys;
    }
    var line = new StringBuilder();
    for (int i = 0; i < keys.length(); i++) {
      if (!isBackspace(keys.charAt(i))) {
        line.append(keys.charAt(i));
      } else if (line.length() > 0) {
        line.setLength(line.offsetByCodePoints(line.length(), -1));
      }
    }
    return line.toString();
  }
}
