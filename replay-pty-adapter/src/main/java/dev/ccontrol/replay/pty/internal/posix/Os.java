package dev.ccontrol.replay.pty.internal.posix;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import java.util.List;
import java.util.Optional;

/** The numbers that differ between Linux and macOS. Loads no native code. */
public final class Os {
  public static final boolean MAC = System.getProperty("os.name", "").startsWith("Mac");
  public static final boolean LINUX = System.getProperty("os.name", "").equals("Linux");

  public static final int EINTR = 4;
  public static final int EAGAIN = MAC ? 35 : 11;

  public static final int O_RDONLY = 0;
  public static final int O_WRONLY = 1;
  public static final int O_RDWR = 2;
  public static final int O_ACCMODE = 3;
  public static final int O_APPEND = MAC ? 0x8 : 0x400;
  public static final int O_NONBLOCK = MAC ? 0x4 : 0x800;
  public static final int O_NOCTTY = MAC ? 0x20000 : 0x100;

  static final long FIOCLEX = MAC ? 0x20006601L : 0x5451;
  static final long FIONBIO = MAC ? 0x8004667eL : 0x5421;
  static final long FIONREAD = MAC ? 0x4004667fL : 0x541b;
  static final long TIOCSWINSZ = MAC ? 0x80087467L : 0x5414;

  /** Signal names from number 1 on, as in macOS's sys/signal.h. */
  private static final List<String> MAC_SIGNALS =
      List.of(
          "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "EMT", "FPE", "KILL", "BUS", "SEGV", "SYS",
          "PIPE", "ALRM", "TERM", "URG", "STOP", "TSTP", "CONT", "CHLD", "TTIN", "TTOU", "IO",
          "XCPU", "XFSZ", "VTALRM", "PROF", "WINCH", "INFO", "USR1", "USR2");

  private Os() {}

  /** Returns a signal's number here, or 0 if this system has no such signal. */
  public static int number(Signal signal) {
    return MAC ? MAC_SIGNALS.indexOf(signal.name()) + 1 : signal.number();
  }

  /** Describes death by a signal. One that has no portable name is reported as an exit code. */
  public static ExitStatus killedBy(int number) {
    Optional<Signal> signal =
        MAC ? Signal.named(MAC_SIGNALS.get(number - 1)) : Signal.withNumber(number);
    return signal.map(ExitStatus::killedBy).orElseGet(() -> ExitStatus.exited(128 + number));
  }
}
