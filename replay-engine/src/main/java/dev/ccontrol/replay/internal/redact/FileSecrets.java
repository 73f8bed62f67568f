package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.redact.rules.SecretName;
import dev.ccontrol.replay.internal.redact.rules.ValueShape;
import dev.ccontrol.replay.internal.redact.rules.Vocabulary;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Finds the secrets in files, and keeps them out of what a tape cannot mask: digests and binary
 * files. Thread-safe.
 */
public final class FileSecrets {
  /** A longer text is not kept to be searched again, since nobody can guess the rest of it. */
  private static final int LONGEST_KEPT = 1 << 20;

  private static final int LONGEST_CREDENTIAL = 64 << 10;

  /**
   * A value that was masked in a file.
   *
   * @param key what {@link SecretValues} numbers it by
   */
  public record Value(String text, String key, boolean doubtful) {
    /** Returns whether it is a real credential, which no replay can bring back. */
    public boolean isRealCredential() {
      return !doubtful
          && MadeUpValues.serialOf(text) == null
          && !ValueShape.isDefaultPassword(text);
    }

    @Override
    public String toString() {
      return "Value";
    }
  }

  /** A text in which each secret is a placeholder, and the values of these, in order. */
  public record Masked(Bytes text, List<Value> values) {}

  private final Secrets secrets;
  private final Detector detector;

  /** The masked texts that digests were made of, by digest. */
  private final Map<String, Bytes> digested;

  FileSecrets(Secrets secrets, Detector detector, @Nullable FileSecrets original) {
    this.secrets = secrets;
    this.detector = detector;
    this.digested = original == null ? new ConcurrentHashMap<>() : original.digested;
  }

  /**
   * Returns whether a file holds a credential and little else, as far as its form or the way it is
   * named tells.
   *
   * @param namedBy the program's name, a space, and the flag or variable whose value the file is,
   *     if any
   */
  public static boolean isCredentialFile(String fileName, String namedBy, Bytes content) {
    if (PackedData.isPrivateKey(content)) {
      return true;
    }
    if (content.length() > LONGEST_CREDENTIAL || Vocabulary.matches("public-key-file", fileName)) {
      return false;
    }
    if (Vocabulary.matches("key-file", fileName) || Vocabulary.matches("key-file-flag", namedBy)) {
      return true;
    }
    boolean oneLine = content.latin1().strip().lines().count() == 1;
    SecretName byFlag = SecretName.of(Vocabulary.matcher("file-suffix", namedBy).replaceAll(""));
    SecretName byName = oneLine ? SecretName.of(fileName.replaceFirst("\\.txt$", "")) : null;
    return (byFlag != null && byFlag.certain())
        || (byName != null && byName.certain())
        || (oneLine && fileName.matches("pw(\\.txt)?"));
  }

  /** Learns what a credential file holds, and returns it as text: a binary one in base64. */
  public Bytes learnCredentialFile(Bytes content) {
    boolean isText = content.isText();
    Bytes text =
        isText ? content : Bytes.utf8(Base64.getEncoder().encodeToString(content.toArray()));
    List<Secret> found = isText ? find(text) : List.of();
    boolean oneWord =
        text.text().strip().chars().noneMatch(c -> Character.isWhitespace(c) || c == '"');
    if (found.isEmpty() || oneWord) {
      secrets.learnCredential(text.text().strip());
    }
    return text;
  }

  /** Learns the secrets in a text whose look-alikes are escaped, and masks all that are known. */
  public Masked learnAndMask(Bytes text) {
    find(text).forEach(secrets::add);
    return mask(text, secrets.finder());
  }

  /** Masks the known secrets in binary data. */
  public Masked maskKnown(Bytes data) {
    return mask(data, secrets.finder());
  }

  /** Masks only what the text itself shows to be secret. */
  public Masked maskAlone(Bytes text) {
    return mask(text, SecretFinder.of(find(text)));
  }

  private Masked mask(Bytes text, SecretFinder finder) {
    var values = new ArrayList<Value>();
    var occurrences = new ArrayDeque<SecretFinder.Occurrence>();
    var edits = new ArrayList<Edit>();
    for (Edit edit : edits(finder, text, occurrences::add)) {
      var unused = edit.replacement().get(); // Asking for it hands over the occurrence.
      SecretFinder.Occurrence found = occurrences.remove();
      var value =
          new Value(
              text.slice(edit.start(), edit.end()).text(), found.key(), found.secret().doubtful());
      String placeholder =
          Placeholder.forSecret(
              1, value.doubtful ? secrets.secretValues().check().of(value.text) : null);
      values.add(value);
      edits.add(new Edit(edit.start(), edit.end(), () -> placeholder));
    }
    return new Masked(EditApplier.apply(text, edits), values);
  }

  private static List<Edit> edits(
      SecretFinder finder, Bytes text, Consumer<SecretFinder.Occurrence> asked) {
    return finder.edits(
        new ByteStream(List.of(text)),
        EditFinder.Place.FILE,
        false,
        found -> {
          asked.accept(found);
          return "";
        });
  }

  /**
   * Of a private key only the body is taken, so that the file still shows what kind of key it
   * holds.
   */
  private List<Secret> find(Bytes text) {
    var found = new ArrayList<Secret>();
    for (Secret secret : detector.scan(new ByteStream(List.of(text)), false)) {
      Matcher key = Vocabulary.matcher("pem-block", secret.value());
      found.add(key.matches() ? new Secret(key.group(1), secret.kind(), null, false) : secret);
    }
    return found;
  }

  /**
   * Returns the digest of a masked text as a tape stores it, and keeps the text for {@link
   * #withSafeDigests}.
   */
  public FileState.Digest stored(String digest, Masked masked) {
    if (masked.text.length() <= LONGEST_KEPT
        && !digest.equals(FileState.Digest.CREDENTIAL.value())) {
      digested.put(digest, masked.text);
    }
    return new FileState.Digest(
        digest,
        masked.values.stream()
            .map(value -> secrets.secretValues().numberOf(value.key, 0))
            .toList());
  }

  /** Learns the secrets in the files that a tape holds. */
  void learn(Tape tape) {
    for (Exchange exchange : tape.exchanges()) {
      for (FileChange change : exchange.files()) {
        if (change.after() instanceof FileState.Content file && file.isText()) {
          find(file.data()).forEach(secrets::add);
        }
      }
    }
  }

  /**
   * Returns the tape without the digests of texts that hold a secret which was learned only
   * afterwards.
   *
   * @throws ReplayException {@code E_REDACTION} if a binary file holds a secret
   */
  Tape withSafeDigests(Tape tape) {
    for (Exchange exchange : tape.exchanges()) {
      for (FileChange change : exchange.files()) {
        if (change.after() instanceof FileState.Content file && !file.isText()) {
          refuseSecretIn(change.path(), file.data(), tape);
        }
      }
    }
    return FileChanges.withDigests(tape, this::safe);
  }

  private FileState.Digest safe(FileState.Digest digest) {
    Bytes text = digested.get(digest.value());
    return text == null || edits(secrets.finder(), text, found -> {}).isEmpty()
        ? digest
        : FileState.Digest.CREDENTIAL;
  }

  /**
   * Returns whether binary data holds a secret. It is full of what looks like a password by chance,
   * so only known values and known shapes of keys count.
   */
  public boolean isInBinary(Bytes data) {
    return !edits(secrets.finder(), data, found -> {}).isEmpty()
        || detector.scan(new ByteStream(List.of(data)), false).stream()
            .anyMatch(
                secret ->
                    secret.kind().startsWith("private-key")
                        || secret.kind().equals(Detector.PATTERN)
                        || ValueShape.keyPrefix(secret.value()).isPresent());
  }

  /**
   * A file that cannot be looked into is taken to hold the secrets of the files that it was made
   * from.
   */
  private void refuseSecretIn(String path, Bytes data, Tape tape) {
    Map<String, FileState.Digest> reads = tape.meta().reads();
    boolean fromSecret =
        PackedData.isOpaque(data)
            && reads != null
            && reads.values().stream().anyMatch(digest -> !digest.secrets().isEmpty());
    if (fromSecret || PackedData.withContents(data).stream().anyMatch(this::holdsSecret)) {
      String name = secrets.mask(path.substring(path.lastIndexOf('/') + 1));
      throw new ReplayException(
          ErrorCode.E_REDACTION,
          tape.meta().programName()
              + (fromSecret
                  ? " was given a secret, and may have written it into "
                  : " wrote a secret into ")
              + secrets.mask(path)
              + ". It cannot be masked in a binary file, so no tape is written. To leave that file off the tape, pass --ignore-files '"
              + name
              + "'.");
    }
  }

  /**
   * Binary data has much that follows a word such as "password" by chance, so an unknown value must
   * also look generated.
   */
  private boolean holdsSecret(Bytes data) {
    return !edits(secrets.finder(), data, found -> {}).isEmpty()
        || PackedData.isPrivateKey(data)
        || detector.scan(new ByteStream(List.of(data)), false).stream()
            .anyMatch(
                secret ->
                    secret.kind().startsWith("private-key")
                        || secret.kind().equals(Detector.PATTERN)
                        || ValueShape.keyPrefix(secret.value()).isPresent()
                        || (!secret.doubtful()
                            && !PackedData.isProgram(data)
                            && secret.value().matches("(?=.*[0-9])(?=.*[A-Za-z])[!-~]{8,}")));
  }
}
