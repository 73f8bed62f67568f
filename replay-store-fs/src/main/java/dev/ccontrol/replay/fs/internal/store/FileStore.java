package dev.ccontrol.replay.fs.internal.store;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeIds;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** The tapes in a folder and below it, one to a file. */
final class FileStore implements TapeStore, TapeOpening.Index {
  private final String location;
  private final TapeFolder folder;
  private final StoreContext context;
  private final HeaderIndex index;
  private final CountDownLatch closed = new CountDownLatch(1);

  FileStore(String location, TapeFolder folder, StoreContext context) {
    this.location = location;
    this.folder = folder;
    this.context = context;
    this.index = new HeaderIndex(context);
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public List<TapeHeader> list() {
    try {
      Path root = folder.existingRoot();
      return root == null ? List.of() : index.list(root);
    } catch (IOException e) {
      throw unreadable("the tapes", e);
    }
  }

  @Override
  public List<TapeHeader> listFolder(String name) {
    try {
      Path root = folder.existingRoot();
      if (root == null) {
        return List.of();
      }
      Path path = TapeFolder.entry(root, name);
      if (!Files.isDirectory(path)) {
        return List.of();
      }
      // A link, or a file system that ignores case, may lead to tapes that have other ids.
      return path.toRealPath().equals(path) && path.startsWith(root) && !("/" + name).contains("/.")
          ? index.list(root, TapeFolder.walk(path, name + "/"))
          : TapeStore.super.listFolder(name);
    } catch (NoSuchFileException removed) {
      return List.of();
    } catch (IOException e) {
      throw unreadable("the tapes", e);
    }
  }

  @Override
  public @Nullable TapeOpening openingOf(TapeHeader header) {
    return index.openingOf(header);
  }

  @Override
  public Optional<StoredTape> read(String id) {
    return reading(id, file -> index.read(id, file));
  }

  @Override
  public Optional<Bytes> document(String id) {
    return reading(id, file -> TapeFiles.read(id, file));
  }

  private interface Reader<T> {
    T read(Path file) throws IOException;
  }

  /** Reads the regular file of an id, or returns empty if there is none. */
  private <T> Optional<T> reading(String id, Reader<T> reader) {
    TapeIds.requireValid(id);
    try {
      Path root = folder.existingRoot();
      Path file = root == null ? null : TapeFolder.file(root, id);
      return file != null && FileStamp.of(file).isFile()
          ? Optional.of(reader.read(file))
          : Optional.empty();
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw unreadable(id, e);
    }
  }

  @Override
  public boolean commit(List<TapeChange> changes) {
    TapeIds.requireValid(changes);
    if (changes.isEmpty()) {
      return true;
    }
    // Recordings are also saved after an interrupt, which would close the file channel.
    boolean interrupted = Thread.interrupted();
    try {
      Path root = folder.createRoot();
      if (!new FolderCommit(root, context.codec()).apply(changes)) {
        return false;
      }
      List<String> outdated =
          changes.stream()
              .filter(change -> change.expectedVersion() != null)
              .map(TapeChange::id)
              .toList();
      if (!outdated.isEmpty()) {
        index.forget(root, outdated);
      }
      return true;
    } catch (IOException e) {
      String more = changes.size() == 1 ? "" : " and " + (changes.size() - 1) + " more";
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot write "
              + changes.get(0).id()
              + more
              + " in "
              + location
              + ": "
              + FileErrors.reason(e)
              + "; make the folder writable, free some space, or choose another with --tapes",
          e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public boolean watch(Runnable onChange) {
    FolderWatch.start(this, closed, onChange);
    return true;
  }

  @Override
  public void close() {
    closed.countDown();
    index.release();
  }

  private ReplayException unreadable(String what, IOException e) {
    return new ReplayException(
        ErrorCode.E_IO,
        "cannot read "
            + what
            + " in "
            + location
            + ": "
            + FileErrors.reason(e)
            + "; check the tapes folder and its permissions",
        e);
  }
}
