package dev.ccontrol.replay.pty.internal.console;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What one of this process's descriptors is connected to. */
enum StreamKind {
  /** A pipe or a socket, whose other side can go away. */
  PIPE,
  /** A character device other than {@code /dev/null}: most likely a terminal. */
  DEVICE,
  /** Anything else. */
  FILE;

  private static final int S_IFMT = 0xf000;
  private static final int S_IFIFO = 0x1000;
  private static final int S_IFCHR = 0x2000;
  private static final int S_IFSOCK = 0xc000;

  static StreamKind of(int fd) {
    try {
      return switch ((Integer) Files.getAttribute(path(fd), "unix:mode") & S_IFMT) {
        case S_IFIFO, S_IFSOCK -> PIPE;
        case S_IFCHR -> Files.isSameFile(path(fd), Path.of("/dev/null")) ? FILE : DEVICE;
        default -> FILE;
      };
    } catch (IOException | UnsupportedOperationException closedOrNotUnix) {
      return FILE;
    }
  }

  /** Returns what Linux calls the file behind the descriptor; empty elsewhere. */
  static String target(int fd) {
    try {
      return Files.readSymbolicLink(path(fd)).toString();
    } catch (IOException notLinux) {
      return "";
    }
  }

  static Path path(int fd) {
    return Path.of("/dev/fd/" + fd);
  }
}
