package dev.ccontrol.replay.pty.internal.sandbox;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.pty.internal.posix.CString;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.Os;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.TreeSet;

/**
 * Empty folders that hold the place of protected paths that do not exist, since a mount needs
 * something to cover.
 *
 * <p>Removing such a folder would also remove another sandbox's mount on it. So each run holds a
 * shared lock on it, and the last one to end removes it. Runs recognize it by a modification time
 * of zero, which it loses when anything is put in it.
 */
final class MountPoints implements AutoCloseable {
  private static final FileTime MARK = FileTime.fromMillis(0);
  private static final int O_RDONLY = 0;
  private static final int LOCK_SH = 1;
  private static final int LOCK_EX_NB = 2 | 4;

  private record Held(Path folder, Fd lock, boolean placeholder) {}

  private final Deque<Held> held = new ArrayDeque<>();

  MountPoints(Protection protection) {
    var paths = new TreeSet<>(protection.pinned());
    paths.addAll(protection.readOnly());
    try {
      for (Path path : paths) {
        hold(path);
      }
      // Marked last, since making a folder changes the time of the one above it.
      held.stream()
          .filter(Held::placeholder)
          .forEach(each -> each.folder().toFile().setLastModified(0));

    } catch (IOException | ReplayException e) {
      close();
      throw new ReplayException(
          ErrorCode.E_POLICY_DENIED,
          "cannot keep the program from making a file that ccontrol trusts ("
              + e
              + "); create that path, or keep it out of fs.allowed_write",
          e);
    }
  }

  private void hold(Path path) throws IOException {
    while (true) {
      boolean made = make(path);
      try {
        String[] entries = path.toFile().list();
        boolean placeholder = made || Files.getLastModifiedTime(path).equals(MARK);
        // An empty folder may be a placeholder that another run is about to mark.
        if (entries == null || (entries.length > 0 && !placeholder)) {
          return;
        }
        Object before = Files.getAttribute(path, "fileKey");
        Fd lock = Fd.open(CString.raw(path), O_RDONLY);
        lockShared(lock);
        if (Files.exists(path) && before.equals(Files.getAttribute(path, "fileKey"))) {
          held.push(new Held(path, lock, placeholder));
          return;
        }
        lock.close();
      } catch (IOException | ReplayException e) {
        if (Files.exists(path)) {
          throw e;
        }
      }
      // Another run has just removed it.
    }
  }

  private static void lockShared(Fd folder) {
    try {
      int result;
      do {
        result = Libc.flock(folder.number(), LOCK_SH);
      } while (result < 0 && Libc.errno() == Os.EINTR);
      Libc.check(result, "lock a folder");
    } catch (ReplayException e) {
      folder.close();
      throw e;
    }
  }

  private static boolean make(Path path) throws IOException {
    try {
      Files.createDirectory(path);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  /** Removes the placeholders that are still empty and that no other run uses. */
  @Override
  public synchronized void close() {
    while (!held.isEmpty()) {
      Held each = held.pop();
      try (Fd lock = each.lock()) {
        if (each.placeholder() && Libc.flock(lock.number(), LOCK_EX_NB) == 0) {
          each.folder().toFile().delete();
        }
      }
    }
  }
}
