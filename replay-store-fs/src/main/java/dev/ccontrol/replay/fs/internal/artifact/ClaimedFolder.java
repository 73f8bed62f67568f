package dev.ccontrol.replay.fs.internal.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.codec.Json5TapeCodec;
import dev.ccontrol.replay.fs.internal.writer.JsonWriter;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.spi.ArtifactStore;
import dev.ccontrol.replay.spi.Evidence;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.spi.Normalization;
import dev.ccontrol.replay.tape.Tape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A folder that one run will write. The files that may be deleted are listed before the program
 * starts, and symbolic links that the program leaves in the folder are never followed.
 */
final class ClaimedFolder implements ArtifactStore.Folder {
  private final Path folder;

  /** The files that earlier runs left, followed by their folders, in the order of deletion. */
  private final List<Path> stale = new ArrayList<>();

  ClaimedFolder(Path named) {
    try {
      folder =
          Files.createDirectories(Files.exists(named) ? named.toRealPath() : named).toRealPath();
      if (!Files.isWritable(folder)) {
        throw new IOException("permission denied");
      }
      if (!Layout.children(folder).isEmpty()) {
        noteStale(folder);
        requireRoom();
      }
    } catch (IOException e) {
      throw FileErrors.cannot("write the artifacts in " + named, e);
    }
  }

  private void noteStale(Path run) throws IOException {
    Map<String, String> listed;
    try {
      listed = Checksums.listedIn(run).orElse(Map.of());
    } catch (ReplayException e) {
      return; // Without readable checksums, no file is known to come from an earlier run.
    }
    if (listed.isEmpty()) {
      return;
    }
    listed.keySet().stream()
        .filter(name -> Layout.FILES.contains(name) || Layout.isSnapshot(name))
        .forEach(name -> stale.add(run.resolve(name)));
    for (Path rerun : Layout.rerunsIn(run)) {
      if (Files.exists(rerun.resolve(Layout.CHECKSUMS))) {
        noteStale(rerun);
        stale.addAll(List.of(rerun.resolve(Layout.VERDICT), rerun.resolve(Layout.DIFF), rerun));
      }
    }
    Layout.SUBFOLDERS.forEach(name -> stale.add(run.resolve(name)));
    stale.add(run.resolve(Layout.CHECKSUMS));
  }

  private void requireRoom() throws IOException {
    var names = new ArrayList<>(Layout.FILES);
    names.add(Layout.CHECKSUMS);
    names.addAll(Layout.snapshotsIn(folder));
    Set<Path> ours = Set.copyOf(stale);
    for (String name : names) {
      Path file = folder.resolve(name);
      if (Files.exists(file) && Files.size(file) > 0 && !ours.contains(file)) {
        throw new ReplayException(
            ErrorCode.E_IO,
            file
                + " is in the way of the artifacts, and no "
                + Layout.CHECKSUMS
                + " says that an earlier run wrote it. Move it, or choose another folder.");
      }
    }
  }

  @Override
  public Path path() {
    return folder;
  }

  @Override
  public void write(Evidence evidence, @Nullable Tape tape, Normalization normalization) {
    try {
      var files = new TreeMap<String, byte[]>();
      EvidenceWriter.files(evidence, normalization)
          .forEach((name, text) -> files.put(name, text.getBytes(UTF_8)));
      if (tape != null) {
        var document = new ByteArrayOutputStream();
        new Json5TapeCodec().encode(tape, document);
        files.put(Layout.TAPE, document.toByteArray());
      }
      var checksums = new TreeMap<String, String>();
      files.forEach((name, content) -> checksums.put(name, Checksums.of(content)));
      for (Path path : stale) {
        remove(path);
      }
      // Checksums come first: after a crash they show which files are ours and which are missing.
      put(Layout.CHECKSUMS, checksums);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        putBytes(file.getKey(), file.getValue());
      }
    } catch (IOException e) {
      throw FileErrors.cannot("write the artifacts in " + folder, e);
    }
  }

  @Override
  public void writeVerdict(Normalization normalization, @Nullable RunError mismatch) {
    try {
      if (mismatch != null) {
        put(Layout.DIFF, VerdictFiles.diff(mismatch));
      }
      put(Layout.VERDICT, VerdictFiles.verdict(normalization, mismatch));
    } catch (IOException e) {
      throw FileErrors.cannot("write the artifacts in " + folder, e);
    }
  }

  private static void remove(Path path) throws IOException {
    Path parent = requireNonNull(path.getParent());
    if (Files.exists(path, NOFOLLOW_LINKS)
        && parent.toRealPath().equals(parent)
        && Layout.children(path).isEmpty()) {
      Files.delete(path);
    }
  }

  private void put(String name, Object json) throws IOException {
    putBytes(name, JsonWriter.pretty(json).getBytes(UTF_8));
  }

  private void putBytes(String name, byte[] content) throws IOException {
    Path file = folder.resolve(name);
    directory(requireNonNull(file.getParent()));
    Path draft = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(draft, content, StandardOpenOption.CREATE_NEW);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Creates a folder that the program may have removed, and refuses a symbolic link. */
  private static void directory(Path path) throws IOException {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      directory(requireNonNull(path.getParent()));
      Files.createDirectory(path);
    }
    if (!path.toRealPath().equals(path)) {
      throw new IOException(path + " leads through a symbolic link, which is not followed");
    }
  }
}
