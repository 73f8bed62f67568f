package dev.ccontrol.replay.fs.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.TapeIds;
import java.io.IOException;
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
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        visit(child, prefix, entries);
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }

  private static void visit(Path path, String prefix, List<Entry> entries) throws IOException {
    String name = name(path);
    if (name.startsWith(".") || name.equals("lost+found")) {
      return;
    }
    try {
      FileStamp stamp = FileStamp.of(path, LinkOption.NOFOLLOW_LINKS);
      if (stamp.isFolder()) {
        walk(path, prefix + name + "/", entries);
      } else if (name.endsWith(TapeIds.EXTENSION) && (stamp.isFile() || stamp.isLink())) {
        entries.add(new Entry(prefix.concat(name), path, stamp));
      }
    } catch (NoSuchFileException e) {
      // Another process has just removed it.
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
