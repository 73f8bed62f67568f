package dev.ccontrol.replay.pty.internal.caller;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.pty.internal.posix.PidFd;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A descriptor of some process, as Linux's {@code /proc} showed it at one moment.
 *
 * @param identity equal for descriptors of one file, pipe or device
 */
record OpenFile(
    int pid, int number, Kind kind, int flags, long position, long size, Object identity) {
  enum Kind {
    FILE,
    PIPE,
    SOCKET,
    /** {@code /dev/null}. */
    NOTHING,
    /** A folder, a terminal or another device. */
    OTHER
  }

  private static final Pattern INFO = Pattern.compile("pos:\\s*(\\d+)\\s+flags:\\s*([0-7]+)");
  private static final int O_CLOEXEC = 0x80000;
  private static final int S_IFMT = 0xf000;
  private static final int S_IFIFO = 0x1000;
  private static final int S_IFREG = 0x8000;
  private static final int S_IFSOCK = 0xc000;

  /** Returns empty if the descriptor is closed, or hidden from this user. */
  static Optional<OpenFile> of(int pid, int number) {
    try {
      Path link = link(pid, number);
      Map<String, Object> stat = Files.readAttributes(link, "unix:mode,size,fileKey");
      Matcher info =
          INFO.matcher(Files.readString(Path.of("/proc/" + pid + "/fdinfo/" + number), ISO_8859_1));
      if (!info.lookingAt()
          || !(stat.get("mode") instanceof Integer mode)
          || !(stat.get("size") instanceof Long size)) {
        return Optional.empty();
      }
      Kind kind =
          switch (mode & S_IFMT) {
            case S_IFREG -> Kind.FILE;
            case S_IFIFO -> Kind.PIPE;
            case S_IFSOCK -> Kind.SOCKET;
            default -> Files.isSameFile(link, Path.of("/dev/null")) ? Kind.NOTHING : Kind.OTHER;
          };
      int flags = Integer.parseInt(info.group(2), 8);
      long position = Long.parseLong(info.group(1));
      return Optional.of(
          new OpenFile(
              pid, number, kind, flags, position, size, stat.getOrDefault("fileKey", link)));
    } catch (IOException | NumberFormatException closed) {
      return Optional.empty();
    }
  }

  /** Returns the numbers of a process's descriptors; none if they are hidden from this user. */
  static Stream<String> numbersIn(int pid) {
    return Stream.ofNullable(new File("/proc/" + pid + "/fd").list()).flatMap(Stream::of);
  }

  private static Path link(int pid, int number) {
    return Path.of("/proc/" + pid + "/fd/" + number);
  }

  Path link() {
    return link(pid, number);
  }

  boolean readable() {
    return (flags & Os.O_ACCMODE) != Os.O_WRONLY;
  }

  boolean writable() {
    return (flags & Os.O_ACCMODE) != Os.O_RDONLY;
  }

  boolean closesOnExec() {
    return (flags & O_CLOEXEC) != 0;
  }

  boolean appends() {
    return (flags & Os.O_APPEND) != 0;
  }

  /** Returns the last part of the file's path; empty if the descriptor has been closed. */
  String fileName() {
    try {
      return String.valueOf(Files.readSymbolicLink(link()).getFileName());
    } catch (IOException closed) {
      return "";
    }
  }

  /** Returns a descriptor that shares its position and locks, if the system lets us have one. */
  Optional<Fd> share() {
    if (pid == ProcessHandle.current().pid()) {
      return Optional.of(Fd.duplicate(number));
    }
    try (var process = new PidFd(pid)) {
      return process.copyOf(number);
    }
  }

  /** Opens the same file anew, in the same mode and at the same position. A socket cannot be. */
  Optional<Fd> reopen() {
    Optional<Fd> opened = reopenWithoutBlocking();
    opened.ifPresent(fd -> fd.setBlocking((flags & Os.O_NONBLOCK) == 0));
    return opened;
  }

  Optional<Fd> reopenWithoutBlocking() {
    int mode = (flags & (Os.O_ACCMODE | Os.O_APPEND)) | Os.O_NOCTTY;
    try {
      // Without O_NONBLOCK, opening a pipe would wait for its other end.
      Fd fd = Fd.open(link().toString(), mode | Os.O_NONBLOCK);
      if (kind == Kind.FILE && position > 0) {
        fd.moveTo(position);
      }
      return Optional.of(fd);
    } catch (ReplayException outOfReach) {
      return Optional.empty();
    }
  }
}
