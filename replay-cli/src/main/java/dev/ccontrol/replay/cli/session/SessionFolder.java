package dev.ccontrol.replay.cli.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The folder through which a session is reached. {@code lib/sessions.sh} describes what is in it.
 * Its server holds a lock there, which the system drops when the server dies.
 */
final class SessionFolder implements AutoCloseable {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9._-]{0,63}");
  private static final String FAILURE = "failure";
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private final Path path;
  private final FileChannel lock;
  private final RandomAccessFile calls;
  private final RandomAccessFile alive;

  private SessionFolder(Path path, FileChannel lock) throws IOException {
    this.path = path;
    this.lock = lock;
    // Opening a FIFO for both reading and writing does not wait for another process.
    this.alive = new RandomAccessFile(path.resolve("alive").toFile(), "rw");
    this.calls = new RandomAccessFile(path.resolve("calls").toFile(), "rw");
  }

  /** Takes a name that no running session has. What a dead one left under it is removed. */
  static SessionFolder claim(String name) throws IOException, InterruptedException {
    Path path = pathOf(name);
    Files.createDirectories(root(), PosixFilePermissions.asFileAttribute(PRIVATE));
    Files.setPosixFilePermissions(root(), PRIVATE);
    FileChannel lock = lock(path);
    if (lock == null) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "the session "
              + name
              + " is open already. Choose another --name, or run `ccontrol close "
              + name
              + "`.");
    }
    try {
      empty(path, "lock");
      Process mkfifo =
          new ProcessBuilder(
                  "/bin/sh", "-c", "PATH=/usr/bin:/bin:$PATH exec mkfifo -m 600 alive calls")
              .directory(path.toFile())
              .redirectErrorStream(true)
              .start();
      String complaint = new String(mkfifo.getInputStream().readAllBytes(), UTF_8).strip();
      if (mkfifo.waitFor() != 0) {
        throw new ReplayException(
            ErrorCode.E_IO,
            "cannot make a FIFO in "
                + path
                + " ("
                + complaint
                + "). Point XDG_STATE_HOME at a local disk.");
      }
      return new SessionFolder(path, lock);
    } catch (IOException | RuntimeException e) {
      remove(path, lock);
      throw e;
    }
  }

  /** Returns whether a session of this name has a folder, be it running or dead. */
  static boolean exists(String name) {
    return Files.isDirectory(pathOf(name));
  }

  /** Returns the error with which a session ended while no command was there to print it. */
  static Optional<String> failureOf(String name) throws IOException {
    Path file = pathOf(name).resolve(FAILURE);
    return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
  }

  /** Removes what a dead session has left, and returns false if the session is running. */
  static boolean removeIfDead(String name) throws IOException {
    FileChannel lock = lock(pathOf(name));
    if (lock != null) {
      remove(pathOf(name), lock);
    }
    return lock != null;
  }

  private static Path root() {
    String root = System.getProperty("ccontrol.sessions", "");
    if (!root.startsWith("/")) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "sessions need a folder. Set HOME or XDG_STATE_HOME, and start ccontrol through bin/ccontrol with the command as its first word.");
    }
    return Path.of(root);
  }

  private static Path pathOf(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          TerminalText.quote(name)
              + " cannot name a session. Use up to 64 of A-Z, a-z, 0-9, '_', '.' and '-', not starting with the last two.");
    }
    return root().resolve(name);
  }

  /** Makes the folder if need be and locks it. Returns null if another process holds the lock. */
  private static @Nullable FileChannel lock(Path folder) throws IOException {
    Path file = folder.resolve("lock");
    while (true) {
      Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(PRIVATE));
      try {
        FileChannel channel =
            FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean locked = channel.tryLock() != null;
        // A file that is not empty was deleted by its last holder while this process had it open.
        if (locked && channel.size() == 0) {
          return channel;
        }
        channel.close();
        if (!locked) {
          return null;
        }
      } catch (NoSuchFileException removed) {
        // Its last holder has just removed the folder.
      }
    }
  }

  private static void remove(Path folder, FileChannel lock) throws IOException {
    try (lock) {
      empty(folder, "lock");
      Files.deleteIfExists(folder.resolve("lock"));
      lock.write(ByteBuffer.allocate(1));
      folder.toFile().delete(); // This fails if a new session has just taken the name.
    }
  }

  private static void empty(Path folder, String except) throws IOException {
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      if (!name.equals(except)) {
        Files.deleteIfExists(folder.resolve(name));
      }
    }
  }

  /** Waits for the next command, and returns the path that its two FIFOs start with. */
  Path nextCall() throws IOException {
    String line;
    do {
      line = calls.readLine();
    } while (line == null || line.isEmpty() || !line.chars().allMatch(Character::isDigit));
    return path.resolve(line);
  }

  /** Returns whether the folder still is where commands look for it. */
  boolean isReachable() {
    return Files.exists(path.resolve("calls"));
  }

  /** Leaves the folder behind as a dead session's, with this error for the next command. */
  void abandon(ReplayException failure) throws IOException {
    Files.writeString(path.resolve(FAILURE), failure.getMessage());
    lock.close();
  }

  /** Removes the folder. The FIFOs stay open, since a thread may be reading one. */
  @Override
  public void close() throws IOException {
    if (lock.isOpen()) {
      remove(path, lock);
      alive.close();
    }
  }
}
