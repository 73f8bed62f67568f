package dev.ccontrol.replay.pty.internal.posix;

import dev.ccontrol.replay.transport.InputMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A terminal's settings at one moment: {@code struct termios}. */
public final class Termios {
  private static final int LOCAL_FLAGS = Os.MAC ? 24 : 12;
  private static final int CHARACTERS = Os.MAC ? 32 : 17;
  private static final int DISABLED = Os.MAC ? 0xff : 0;
  private static final int ICRNL = 0x100;
  private static final int IUTF8 = 0x4000;
  private static final int ECHO = 0x8;
  private static final int ISIG = Os.MAC ? 0x80 : 0x1;
  private static final int ICANON = Os.MAC ? 0x100 : 0x2;
  private static final int VEOF = Os.MAC ? 0 : 4;
  private static final int VEOL = Os.MAC ? 1 : 11;
  private static final int VERASE = Os.MAC ? 3 : 2;
  private static final int VKILL = Os.MAC ? 5 : 3;
  private static final int VINTR = Os.MAC ? 8 : 0;
  private static final int VQUIT = Os.MAC ? 9 : 1;
  private static final int VSUSP = 10;
  private static final byte CTRL_D = 4;

  private final ByteBuffer struct = ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);

  /** Reads the settings; all are off if the terminal has been closed. */
  Termios(Fd terminal) {
    terminal.use(fd -> Libc.check(Libc.tcgetattr(fd, bytes()), "read a terminal's settings"));
  }

  /** Makes Backspace erase a whole UTF-8 character. */
  void enableUtf8(Fd terminal) {
    struct.putInt(0, struct.getInt(0) | IUTF8);
    Libc.check(terminal.use(fd -> Libc.tcsetattr(fd, 0, bytes())), "set up a terminal");
  }

  @SuppressWarnings(
      "ByteBufferBackingArray") // This class allocates the buffer, so it has no offset.
  private byte[] bytes() {
    return struct.array();
  }

  public InputMode inputMode() {
    if (local(ECHO)) {
      return InputMode.ECHOED;
    }
    return canonical() ? InputMode.HIDDEN : InputMode.KEYS;
  }

  /** Returns whether the kernel collects input into lines. */
  public boolean canonical() {
    return local(ICANON);
  }

  public byte eofKey() {
    return character(VEOF) == DISABLED ? CTRL_D : (byte) character(VEOF);
  }

  /** Returns whether this byte hands over or discards the line collected so far. */
  public boolean endsLine(int key) {
    return key == '\n'
        || (key == '\r' && (struct.getInt(0) & ICRNL) != 0)
        || is(key, VEOF)
        || is(key, VEOL)
        || is(key, VKILL)
        || (local(ISIG) && (is(key, VINTR) || is(key, VQUIT) || is(key, VSUSP)));
  }

  /** Returns whether the terminal turns this byte into SIGTSTP. */
  public boolean suspendsOn(int key) {
    return local(ISIG) && is(key, VSUSP);
  }

  public boolean erases(int key) {
    return is(key, VERASE);
  }

  private boolean is(int key, int role) {
    return key != DISABLED && key == character(role);
  }

  private int character(int role) {
    return struct.get(CHARACTERS + role) & 0xff;
  }

  private boolean local(int flag) {
    return (struct.getInt(LOCAL_FLAGS) & flag) != 0;
  }
}
