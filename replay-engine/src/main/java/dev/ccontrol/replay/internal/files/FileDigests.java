package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.redact.FileSecrets;
import dev.ccontrol.replay.internal.redact.Lookalikes;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.spi.Disk;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes and compares the digests of one call's files. A text's digest does not depend on this
 * machine's folders or on the credentials in it.
 */
final class FileDigests {
  private static final int DIGEST_BYTES = 16;

  private final Call call;
  private final WatchedPaths watched;
  private final Disk disk;

  FileDigests(Call call, WatchedPaths watched, Disk disk) {
    this.call = call;
    this.watched = watched;
    this.disk = disk;
  }

  /** Returns the digest that a tape stores of a file as it is now, or null if it cannot be read. */
  FileState.@Nullable Digest of(Path file) {
    Bytes content = disk.read(file);
    return content == null ? ofLarge(file) : of(file, content);
  }

  /**
   * Returns the digest of a file that is too large to be read whole, or null if it cannot be read.
   */
  FileState.@Nullable Digest ofLarge(Path file) {
    byte[] sha = disk.sha256(file);
    return sha == null ? null : new FileState.Digest(hex(sha));
  }

  FileState.Digest of(Path file, Bytes content) {
    return of(content, isCredential(file, content));
  }

  FileState.Digest of(Bytes content, boolean credential) {
    Secrets secrets = call.secrets();
    Bytes text = storable(content, credential);
    if (secrets == null) {
      return new FileState.Digest(text.isText() ? hashMasked(Lookalikes.escape(text)) : hash(text));
    }
    if (!text.isText()) {
      FileSecrets.Masked masked = secrets.files().maskKnown(text);
      return secrets.files().stored(hash(masked.text()), masked);
    }
    FileSecrets.Masked masked = secrets.files().learnAndMask(Lookalikes.escape(text));
    return secrets
        .files()
        .stored(
            credential ? FileState.Digest.CREDENTIAL.value() : hashMasked(masked.text()), masked);
  }

  /**
   * Returns a file's content in the form in which it can be masked. That differs only for a binary
   * credential, which becomes base64.
   */
  Bytes storable(Path file, Bytes content) {
    return storable(content, isCredential(file, content));
  }

  Bytes storable(Bytes content, boolean credential) {
    Secrets secrets = call.secrets();
    return secrets != null && credential ? secrets.files().learnCredentialFile(content) : content;
  }

  private boolean isCredential(Path file, Bytes content) {
    return FileSecrets.isCredentialFile(
        file.getFileName().toString(),
        call.launch().programName() + " " + watched.namedBy(file),
        content);
  }

  /**
   * Returns the masked values in a regular file if it has a recorded digest, and else null. Any
   * file fits a credential's.
   */
  @Nullable List<FileSecrets.Value> match(FileState.Digest recorded, Path file) {
    Bytes content = disk.read(file);
    if (content != null) {
      return match(recorded, content, isCredential(file, content));
    }
    return recorded.value().equals(FileState.Digest.CREDENTIAL.value()) || recorded.equals(of(file))
        ? List.of()
        : null;
  }

  @Nullable List<FileSecrets.Value> match(
      FileState.Digest recorded, Bytes content, boolean credential) {
    String wanted = recorded.value();
    boolean any = wanted.equals(FileState.Digest.CREDENTIAL.value());
    if (!any && hash(content).equals(wanted)) {
      return List.of();
    }
    Secrets secrets = call.secrets();
    Bytes storable = storable(content, credential);
    if (!storable.isText()) {
      return any
              || (secrets != null
                  && hash(secrets.files().maskKnown(storable).text()).equals(wanted))
          ? List.of()
          : null;
    }
    Bytes text = Lookalikes.escape(storable);
    if (secrets == null) {
      return any || hashMasked(text).equals(wanted) ? List.of() : null;
    }
    FileSecrets.Masked masked = secrets.files().learnAndMask(text);
    if (any || hashMasked(masked.text()).equals(wanted)) {
      return masked.values();
    }
    // This run's credentials may be plain words, such as "test", that the file has by chance.
    masked = secrets.files().maskAlone(text);
    return hashMasked(masked.text()).equals(wanted) ? masked.values() : null;
  }

  /** Returns the digest of a file's content as a tape has it. */
  static FileState.Digest ofStored(FileState.Content file) {
    return new FileState.Digest(hash(file.isText() ? withoutNumbers(file.data()) : file.data()));
  }

  /**
   * Adds the values that a file holds where the recorded one held the tape's secrets, so that the
   * replay shows the caller its own.
   */
  static Bindings bind(
      FileState.Digest recorded, List<FileSecrets.Value> values, Bindings bindings) {
    if (values.isEmpty() || values.size() != recorded.secrets().size()) {
      return bindings;
    }
    Bindings bound = bindings;
    for (int i = 0; i < values.size(); i++) {
      bound =
          bound.withDefault(
              recorded.secrets().get(i), values.get(i).text(), values.get(i).doubtful());
    }
    return bound;
  }

  private String hashMasked(Bytes masked) {
    return hash(withoutNumbers(call.folders().comparable(masked)));
  }

  /** Numbers depend on what else the scope has seen. A doubtful value keeps its check. */
  private static Bytes withoutNumbers(Bytes text) {
    var parts = new ArrayList<Bytes>();
    int done = 0;
    for (Placeholder found : Placeholder.findAll(text.latin1())) {
      if (!found.escaped()) {
        parts.add(text.slice(done, found.start()));
        parts.add(Bytes.ofLatin1("{{" + found.name().replaceFirst(":[0-9]+(:real)?", "") + "}}"));
        done = found.end();
      }
    }
    parts.add(text.slice(done, text.length()));
    return Bytes.join(parts);
  }

  private static String hash(Bytes bytes) {
    return hex(bytes.sha256());
  }

  private static String hex(byte[] sha) {
    return HexFormat.of().formatHex(sha, 0, DIGEST_BYTES);
  }
}
