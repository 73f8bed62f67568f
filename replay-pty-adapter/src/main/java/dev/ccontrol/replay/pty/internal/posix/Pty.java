package dev.ccontrol.replay.pty.internal.posix;

import dev.ccontrol.replay.error.ErrorCode;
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
    Fd master = openMaster();
    Fd slave = null;
    try {
      byte[] buffer = new byte[128];
      // Linux gives the terminal to us by itself. There an old glibc's grantpt only tries to change
      // its group, which fails for an ordinary user unless /dev/pts is mounted with that group.
      if (Os.MAC) {
        Libc.check(Libc.grantpt(master.number()), "claim a terminal");
      }
      Libc.check(Libc.unlockpt(master.number()), "unlock a terminal");
      int failure = Libc.ptsname_r(master.number(), buffer, buffer.length);
      if (failure != 0) { // Linux returns the error, and macOS sets errno.
        throw new ReplayException(
            ErrorCode.E_IO,
            "cannot name a terminal: " + Libc.describe(failure > 0 ? failure : Libc.errno()));
      }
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

  private static Fd openMaster() {
    try {
      return Fd.open("/dev/ptmx", Os.O_RDWR | Os.O_NOCTTY);
    } catch (ReplayException e) {
      throw new ReplayException(
          ErrorCode.E_IO,
          e.detail()
              + (Os.MAC
                  ? ". If all terminals are in use, raise sysctl kern.tty.ptmx_max"
                  : ". A terminal needs devpts mounted on /dev/pts, and room below sysctl kernel.pty.max"),
          e);
    }
  }

  public void resize(TerminalSize size) {
    master.require(
        Os.TIOCSWINSZ, new int[] {size.rows() | (size.cols() << 16), 0}, "resize a terminal");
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
