package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.CallFactory;
import dev.ccontrol.replay.internal.redact.NameMasker;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.storage.ScopeIndex;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.text.TerminalText;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps credentials out of the names of one runtime's scopes. A test's name may hold its
 * parameters. Thread-safe.
 */
public final class ScopeNames {
  private static final String ADVICE =
      "Name the test or scope without the secret: with ids= in pytest, or name = \"{index}\" in JUnit.";

  private final CallFactory calls;
  private final Map<String, String> environment;
  private final ScopeIndex index;

  /** The name that was given for each masked one. */
  private final Map<String, String> given = new HashMap<>();

  private @Nullable Call probe;

  public ScopeNames(CallFactory calls, Map<String, String> environment, ScopeIndex index) {
    this.calls = calls;
    this.environment = environment;
    this.index = index;
  }

  /**
   * Returns the name under which a scope is stored. It has {@code ***} for each credential that is
   * known before any call, unless the store has tapes under the plain name already.
   *
   * @throws ReplayException {@code E_REDACTION} if another scope differs only in a credential
   */
  public synchronized String stored(String name) {
    if (probe == null) {
      probe = calls.create(Launch.of("ccontrol").withBaseEnv(environment));
    }
    Secrets secrets = probe.secrets();
    String masked = secrets == null ? name : NameMasker.mask(name, secrets);
    if (masked.equals(name) || !index.placesOf(name).isEmpty()) {
      return name;
    }
    if (!given.computeIfAbsent(masked, key -> name).equals(name)) {
      throw new ReplayException(
          ErrorCode.E_REDACTION,
          "two scopes are named "
              + TerminalText.visible(masked)
              + " once their secrets are masked, so their tapes could not be told apart. "
              + ADVICE);
    }
    return masked;
  }

  /**
   * Refuses a name that holds a credential which only the scope's calls have revealed. It cannot be
   * masked, since a replay must find the tapes before those calls.
   */
  static void requireNoCredential(String name, Secrets revealed) {
    String masked = NameMasker.maskUnreadable(name, revealed);
    if (!masked.equals(name)) {
      throw new ReplayException(
          ErrorCode.E_REDACTION,
          "the name of the scope "
              + TerminalText.visible(masked)
              + " holds a secret that its calls use, so its tapes are not saved. "
              + ADVICE);
    }
  }
}
