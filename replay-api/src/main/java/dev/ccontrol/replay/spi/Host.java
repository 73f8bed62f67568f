package dev.ccontrol.replay.spi;

import dev.ccontrol.replay.error.ReplayException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** What the engine may know about the process and machine it runs in. Thread-safe. */
public interface Host {
  /** Returns this process's environment. */
  Map<String, String> environment();

  /** Returns this process's working folder, with symbolic links resolved. */
  Path workingFolder();

  /** Returns the user's home folder: {@code $HOME} if it is set. */
  Path home();

  /** Returns the folders in which temporary folders are made, with symbolic links resolved. */
  List<Path> temporaryRoots();

  /** Returns an absolute path with symbolic links resolved as far as it exists. */
  Path realPath(Path path);

  /**
   * Returns where ccontrol is installed, and where it keeps caches and partial tapes under this
   * environment. The paths need not exist.
   */
  default List<Path> ownFiles(Map<String, String> environment) {
    return List.of();
  }

  /**
   * What is at a path.
   *
   * @param folder whether it is a folder
   * @param ownerOnly whether only its owner has access
   * @param changed when it was made or last changed
   */
  record Entry(boolean folder, boolean ownerOnly, Instant changed) {}

  /** Returns what is at an absolute path, without following a link there. */
  default Optional<Entry> inspect(Path path) {
    return Optional.empty();
  }

  /** Returns 64 bits that differ on every call and in every run, whatever the seed of a replay. */
  default long randomBits() {
    return ThreadLocalRandom.current().nextLong();
  }

  /** Returns the system and processor, such as {@code linux-x86_64}. */
  String platform();

  /**
   * Reads the {@code replay} object of a config file. Values are returned as text, an array's items
   * joined by commas; null values are left out.
   *
   * @param required whether a missing file is an error rather than empty
   * @throws ReplayException {@code E_CLI_INVALID_ARG}, with file and line, if it is malformed
   */
  Map<String, String> readConfig(Path file, boolean required);

  /**
   * Returns the jars in a folder, sorted by name.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if the folder is missing or a jar is
   *     unreadable
   */
  List<Path> jarsIn(Path folder);
}
