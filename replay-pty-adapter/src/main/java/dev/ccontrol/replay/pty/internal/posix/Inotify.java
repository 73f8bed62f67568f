package dev.ccontrol.replay.pty.internal.posix;

import com.sun.jna.Native;
import dev.ccontrol.replay.spi.FolderEvents;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/**
 * Folder events from Linux's inotify(7). On other systems, and past the user's limits, no folder is
 * watched.
 */
public final class Inotify implements FolderEvents {
  /** IN_MODIFY, IN_ATTRIB, IN_CLOSE_WRITE, IN_MOVED_FROM, IN_MOVED_TO, IN_CREATE and IN_DELETE. */
  private static final int ENTRY_CHANGED = 0x3ce;

  private static final int IN_MOVE_SELF = 0x800;
  private static final int IN_Q_OVERFLOW = 0x4000;
  private static final int IN_IGNORED = 0x8000;

  /** IN_ONLYDIR, IN_DONT_FOLLOW and IN_EXCL_UNLINK. */
  private static final int OPTIONS = 0x7000000;

  private static final int IN_CLOEXEC = 0x80000;

  /** Room for a few events. It is copied for each read, and most reads find nothing. */
  private final byte[] buffer = new byte[1024];

  private int fd = -1;

  /** Opens nothing until a folder is watched. */
  public Inotify() {}

  @Override
  public int watch(Path folder) {
    if (fd < 0 && Os.LINUX) {
      try {
        fd = Calls.inotify_init1(Os.O_NONBLOCK | IN_CLOEXEC);
      } catch (LinkageError noNativeCode) {
        return NOT_WATCHED; // Starting the program will fail too, and say why.
      }
    }
    String name = folder.toString();
    if (fd < 0 || name.indexOf('\ufffd') >= 0) {
      return NOT_WATCHED;
    }
    return Math.max(
        NOT_WATCHED,
        Calls.inotify_add_watch(
            fd, CString.terminated(CString.raw(name)), ENTRY_CHANGED | IN_MOVE_SELF | OPTIONS));
  }

  @Override
  public void drain(Listener listener) {
    for (long count; fd >= 0 && (count = Libc.read(fd, buffer, buffer.length)) > 0; ) {
      ByteBuffer events = ByteBuffer.wrap(buffer, 0, (int) count).order(ByteOrder.nativeOrder());
      while (events.hasRemaining()) {
        // struct inotify_event: wd, mask, cookie, len, and a name that is padded with NULs.
        int watch = events.getInt();
        int mask = events.getInt();
        events.getInt();
        byte[] name = new byte[events.getInt()];
        events.get(name);
        if ((mask & IN_Q_OVERFLOW) != 0) {
          listener.overflowed();
        } else if ((mask & (IN_IGNORED | IN_MOVE_SELF)) != 0) {
          Calls.inotify_rm_watch(fd, watch);
          listener.ended(watch);
        } else if (name.length > 0) {
          // How Java spells other names than ASCII ones depends on its locale.
          String raw = CString.read(name);
          listener.changed(watch, raw.chars().allMatch(c -> c < 0x80) ? raw : null);
        }
      }
    }
  }

  /** Kept out of {@link Libc}, whose functions must all exist on macOS too. */
  private static final class Calls {
    static {
      Native.register(Calls.class, Libc.LIBRARY);
    }

    private Calls() {}

    static native int inotify_init1(int flags);

    static native int inotify_add_watch(int fd, byte[] path, int mask);

    static native int inotify_rm_watch(int fd, int watch);
  }
}
