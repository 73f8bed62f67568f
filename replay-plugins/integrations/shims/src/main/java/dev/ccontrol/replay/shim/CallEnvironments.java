package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.OsText;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the environments of calls, and tells which variables a call is matched on: those that its
 * caller has set, except for ones that differ between machines or runs. Thread-safe.
 */
final class CallEnvironments {
  /**
   * Variables that shells, make, Python and macOS set by themselves. {@link Launch#withWholeEnv}
   * leaves out some more.
   */
  private static final Set<String> INCIDENTAL =
      Set.of(
          "LINES",
          "COLUMNS",
          "MAKEFLAGS",
          "MFLAGS",
          "GNUMAKEFLAGS",
          "MAKELEVEL",
          "MAKEOVERRIDES",
          "MAKE_TERMOUT",
          "MAKE_TERMERR",
          "PYENV_VERSION",
          "PYENV_DIR",
          "PYENV_ROOT",
          "PYENV_HOOK_PATH",
          "__CF_USER_TEXT_ENCODING",
          "__PYVENV_LAUNCHER__");

  private static final String EXPORTED_FUNCTION = "BASH_FUNC_";

  /** What Python puts in LC_CTYPE when the locale is C (PEP 538). */
  private static final Set<String> COERCED_LOCALES = Set.of("C.UTF-8", "C.utf8", "UTF-8");

  private static final int MOST_REMEMBERED = 64;

  private final Map<String, String> inherited;
  private final String bin;
  private final CallScopes scopes;

  /**
   * Calls in a row mostly have the same variables, and decoding those is much of a replay's work.
   */
  private final Map<Bytes, Environment> remembered = new ConcurrentHashMap<>();

  /**
   * The environment of a call.
   *
   * @param variables all of them, as the shim has them. Of two with one name, the first counts
   * @param launch has the variables that the program gets and is matched on, and no real command
   */
  record Environment(Map<String, String> variables, Launch launch) {}

  /**
   * Prepares for one run.
   *
   * @param inherited the environment that the run began with
   * @param bin the shims' entry on the PATH
   */
  CallEnvironments(Map<String, String> inherited, String bin, CallScopes scopes) {
    this.inherited = inherited;
    this.bin = bin;
    this.scopes = scopes;
  }

  Environment of(CallRequest request) {
    Environment known = remembered.get(request.environment());
    if (known == null) {
      if (remembered.size() >= MOST_REMEMBERED) {
        remembered.clear();
      }
      Map<String, String> variables = decode(request.environment());
      known = new Environment(variables, launchWith(variables));
      remembered.put(request.environment(), known);
    }
    return known;
  }

  private static Map<String, String> decode(Bytes all) {
    var variables = new HashMap<String, String>();
    for (String variable : OsText.decode(all).split("\0", -1)) {
      int equals = variable.indexOf('=');
      if (equals > 0) {
        variables.putIfAbsent(variable.substring(0, equals), variable.substring(equals + 1));
      }
    }
    return Collections.unmodifiableMap(variables);
  }

  private Launch launchWith(Map<String, String> variables) {
    var whole = new HashMap<>(variables);
    whole.computeIfPresent("PATH", (name, path) -> withoutShims(path));
    scopes.removeOurVariables(whole);
    var set = new HashMap<String, String>();
    whole.forEach(
        (name, value) -> {
          if (!isInherited(name, value) && !isIncidental(name, value)) {
            set.put(name, value);
          }
        });
    set.keySet().removeAll(scopes.runnersOwnAmong(set));
    return Launch.of("-").withPipes().withWholeEnv(set, Map.of()).withBaseEnv(whole);
  }

  /** Also compares as the JVM decoded its own variables: in the locale's charset, or with loss. */
  private boolean isInherited(String name, String value) {
    String ours = inherited.get(name);
    if (ours == null || ours.equals(value)) {
      return ours != null;
    }
    Bytes bytes = OsText.encode(value);
    return ours.equals(bytes.text())
        || ours.equals(new String(bytes.toArray(), Charset.defaultCharset()));
  }

  private boolean isIncidental(String name, String value) {
    return INCIDENTAL.contains(name)
        || name.startsWith(EXPORTED_FUNCTION)
        || (name.equals("LC_CTYPE") && COERCED_LOCALES.contains(value))
        || value.contains(bin);
  }

  /** Returns null if nothing is left, since an empty PATH would mean the working folder. */
  private @Nullable String withoutShims(String path) {
    List<String> rest =
        Stream.of(path.split(":", -1))
            .filter(entry -> !entry.startsWith(bin) || !entry.substring(bin.length()).matches("/*"))
            .toList();
    return rest.isEmpty() ? null : String.join(":", rest);
  }
}
