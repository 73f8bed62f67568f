package dev.ccontrol.replay.pty.internal.posix;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.TerminalSize;

/**
 * A pseudo-terminal. The slave stays open here too: otherwise the master reports a hang-up until
 * the program has opened it, and macOS drops unread output when the program ends.
 *
 * @param name the slave's raw path
 */
public record Pty(Fd master, Fd slave, String name) implements AutoCloseable {
  /** Opens a terminal that has its size before any program can ask. */
  public static Pty open(TerminalSize size) {
    Fd master = Fd.open("/dev/ptmx", Os.O_RDWR | Os.O_NOCTTY);
    Fd slave = null;
    try {
      byte[] buffer = new byte[128];
      Libc.check(Libc.grantpt(master.number()), "claim a terminal");
      Libc.check(Libc.unlockpt(master.number()), "unlock a terminal");
      Libc.check(
          -Math.abs(Libc.ptsname_r(master.number(), buffer, buffer.length)), "name a terminal");
      String name = CString.read(buffer);
      slave = Fd.open(name, Os.O_RDWR | Os.O_NOCTTY);
      var pty = new Pty(master, slave, name);
      pty.resize(size);
      pty.settings().enableUtf8(master);
      master.setBlocking(false);
      return pty;
    } catch (ReplayException e) {
      master.close();
      if (slave != null) {
        slave.close();
      }
      throw e;
    }
  }

  public void resize(TerminalSize size) {
    master.control(Os.TIOCSWINSZ, new int[] {size.rows() | (size.cols() << 16), 0});
  }

  /** Returns the process group that is in the terminal's foreground, or a negative number. */
  public int foregroundGroup() {
    return master.use(Libc::tcgetpgrp);
  }

  public Termios settings() {
    return new Termios(master);
  }

  @Override
  public void close() {
    slave.close();
    master.close();
  }
}
