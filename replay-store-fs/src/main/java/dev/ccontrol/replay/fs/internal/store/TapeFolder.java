package dev.ccontrol.replay.fs.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.TapeIds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Maps ids to the files of one folder, and never to a file outside it. */
final class TapeFolder {
  /**
   * A file, or a link to one, that is named like a tape.
   *
   * @param id its id
   * @param path where it is
   * @param stamp its own stamp, not that of a link's target
   */
  record Entry(String id, Path path, FileStamp stamp) {}

  /** The files of a folder with this many are looked at on all cores. */
  private static final int MANY_FILES = 1000;

  private final Path root;

  TapeFolder(Path root) {
    this.root = root;
  }

  /** Returns the folder with links resolved, or null if it does not exist yet. */
  @Nullable Path existingRoot() throws IOException {
    try {
      return root.toRealPath();
    } catch (NoSuchFileException e) {
      if (Files.isSymbolicLink(root)) {
        throw new IOException("it is a link to a folder that does not exist", e);
      }
      return null;
    }
  }

  Path createRoot() throws IOException {
    Path existing = existingRoot();
    return existing != null ? existing : Files.createDirectories(root).toRealPath();
  }

  /**
   * Returns the file of an id, with links resolved as far as it exists.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if a link leads out of the folder
   */
  static Path file(Path realRoot, String id) throws IOException {
    Path file = resolved(entry(realRoot, id));
    if (!file.startsWith(realRoot)) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          id + ": a symbolic link leads out of the tapes folder; put the tape itself there");
    }
    return file;
  }

  /** Returns where an id's own directory entry is, which may be a link. */
  static Path entry(Path realRoot, String id) {
    try {
      return realRoot.resolve(id);
    } catch (InvalidPathException e) {
      // Under LANG=C, a name that is not ASCII can be given only as a URI.
      String escaped = HexFormat.of().withPrefix("%").formatHex(id.getBytes(UTF_8));
      return Path.of(URI.create(realRoot.toUri() + escaped.replace("%2f", "/")));
    }
  }

  private static Path resolved(Path path) throws IOException {
    try {
      return path.toRealPath();
    } catch (NoSuchFileException e) {
      return resolved(requireNonNull(path.getParent())).resolve(path.getFileName());
    }
  }

  /** Returns the tapes below a folder. Hidden files and links to folders are passed over. */
  static List<Entry> walk(Path realFolder, String idPrefix) throws IOException {
    var entries = new ArrayList<Entry>();
    walk(realFolder, idPrefix, entries);
    return entries;
  }

  private static void walk(Path folder, String prefix, List<Entry> entries) throws IOException {
    for (Entry child : children(folder, prefix)) {
      FileStamp stamp = child.stamp();
      if (stamp.isFolder()) {
        try {
          walk(child.path(), child.id() + "/", entries);
        } catch (NoSuchFileException e) {
          // Another process has just removed it.
        }
      } else if (child.id().endsWith(TapeIds.EXTENSION) && (stamp.isFile() || stamp.isLink())) {
        entries.add(child);
      }
    }
  }

  private static List<Entry> children(Path folder, String prefix) throws IOException {
    var paths = new ArrayList<Path>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
      for (Path path : listing) {
        paths.add(path);
      }
      var children = new ArrayList<Entry>(paths.size());
      if (paths.size() >= MANY_FILES) {
        children.addAll(
            paths.parallelStream()
                .map(path -> child(path, prefix))
                .filter(Objects::nonNull)
                .toList());
      } else {
        for (Path path : paths) {
          Entry child = child(path, prefix);
          if (child != null) {
            children.add(child);
          }
        }
      }
      return children;
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Returns null for a file that is hidden, or that another process has just removed. */
  private static @Nullable Entry child(Path path, String prefix) {
    String name = name(path);
    if (name.startsWith(".") || name.equals("lost+found")) {
      return null;
    }
    try {
      return new Entry(prefix.concat(name), path, FileStamp.of(path, LinkOption.NOFOLLOW_LINKS));
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String name(Path path) {
    String name = path.getFileName().toString();
    if (name.indexOf(0xfffd) < 0) {
      return name;
    }
    String[] parts = path.toUri().getPath().split("/", 0);
    return parts[parts.length - 1];
  }
}
