package dev.ccontrol.replay.builtins.internal.encrypt;

import dev.ccontrol.replay.builtins.internal.Builtin;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.TapeFilter;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.AEADBadTagException;

/**
 * Encrypts tapes when {@code CCONTROL_TAPE_KEY} is set. A stored tape is the line {@code
 * ccontrol-encrypted-tape v1}, then in base64 what {@link TapeKey#seal} returns.
 */
public final class AesGcmFilter extends Builtin implements TapeFilter {
  private static final String VARIABLE = "CCONTROL_TAPE_KEY";
  private static final String MAGIC = "ccontrol-encrypted-tape ";
  private static final String HEADER = MAGIC + "v1";

  public AesGcmFilter() {
    super("aes-gcm", true);
  }

  /** Late, so that other filters, such as compression, get the plain document. */
  @Override
  public int order() {
    return 1000;
  }

  @Override
  public boolean active(Map<String, String> environment) {
    return !passphrase(environment).isEmpty();
  }

  private static String passphrase(Map<String, String> environment) {
    return environment.getOrDefault(VARIABLE, "").strip();
  }

  @Override
  public Bytes encode(Bytes document, Map<String, String> environment) {
    if (!active(environment)) {
      return document;
    }
    try {
      byte[] sealed = TapeKey.of(passphrase(environment)).seal(document, HEADER);
      return Bytes.join(
          List.of(
              Bytes.utf8(HEADER + "\n"),
              Bytes.of(Base64.getMimeEncoder(76, new byte[] {'\n'}).encode(sealed)),
              Bytes.utf8("\n")));
    } catch (GeneralSecurityException e) {
      throw unavailable(e);
    }
  }

  @Override
  public Bytes decode(Bytes stored, Map<String, String> environment) {
    String start =
        stored.slice(0, Math.min(64, stored.length())).text().replace("\ufeff", "").stripLeading();
    if (!start.startsWith(MAGIC)) {
      return stored;
    }
    String header = start.lines().findFirst().orElseThrow().strip();
    if (!header.equals(HEADER)) {
      throw invalid(
          "the tape is encrypted in the format "
              + TerminalText.quote(header)
              + ", which this release cannot read. Upgrade ccontrol.");
    }
    if (!active(environment)) {
      throw invalid(
          "the tape is encrypted and "
              + VARIABLE
              + " is not set. Set it to the key that the tape was recorded with.");
    }
    try {
      int body = stored.indexOf('\n', stored.indexOf('v', 0)) + 1;
      byte[] sealed = Base64.getMimeDecoder().decode(stored.slice(body, stored.length()).toArray());
      TapeKey key = TapeKey.of(passphrase(environment));
      if (!key.fits(sealed)) {
        throw invalid(
            "the tape was encrypted with another key: "
                + VARIABLE
                + " is wrong. Set it to the key that the tape was recorded with.");
      }
      return key.open(sealed, HEADER);
    } catch (AEADBadTagException | IllegalArgumentException e) {
      throw invalid(
          "the encrypted tape is damaged: it was changed or cut short. Restore it, or delete it and record it again.");
    } catch (GeneralSecurityException e) {
      throw unavailable(e);
    }
  }

  private static ReplayException invalid(String problem) {
    return new ReplayException(ErrorCode.E_TAPE_INVALID, problem);
  }

  private static ReplayException unavailable(GeneralSecurityException cause) {
    return new ReplayException(
        ErrorCode.E_INTERNAL,
        "this Java runtime cannot do AES-256-GCM with PBKDF2, which encrypted tapes need",
        cause);
  }
}
