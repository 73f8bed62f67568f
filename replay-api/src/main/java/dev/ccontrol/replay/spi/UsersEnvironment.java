package dev.ccontrol.replay.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Undoes what the {@code ccontrol} script and its shell changed in the environment.
 *
 * <p>On Linux the script passes a copy of {@code /proc/self/environ} in {@code
 * CCONTROL_OUTER_ENVIRON}, as its process id, a colon and Base64. Without that copy, only the
 * script's own changes are undone. It lists those variables in {@code CCONTROL_OUTER}, and keeps
 * the value of each one that was set in {@code CCONTROL_OUTER_NAME}.
 */
public final class UsersEnvironment {
  private static final String LIST = "CCONTROL_OUTER";
  private static final String COPY = "CCONTROL_OUTER_ENVIRON";

  private UsersEnvironment() {}

  /** Returns the variables that the user started ccontrol with, given those of this process. */
  public static Map<String, String> from(Map<String, String> process) {
    return from(process, UTF_8);
  }

  /** Like {@link #from(Map)}, for variables that are decoded with this charset. */
  public static Map<String, String> from(Map<String, String> process, Charset charset) {
    var restored = new LinkedHashMap<>(process);
    String names = restored.remove(LIST);
    if (names == null) {
      return restored;
    }
    String copy = restored.remove(COPY);
    if (copy != null) {
      return decode(copy.substring(copy.indexOf(':') + 1), charset);
    }
    for (String name : names.split(",", -1)) {
      String value = restored.remove(LIST + "_" + name);
      if (value == null) {
        restored.remove(name);
      } else {
        restored.put(name, value);
      }
    }
    return restored;
  }

  private static Map<String, String> decode(String base64, Charset charset) {
    var variables = new LinkedHashMap<String, String>();
    for (String entry :
        new String(Base64.getMimeDecoder().decode(base64), charset).split("\0", -1)) {
      int equals = entry.indexOf('=');
      if (equals > 0 && !entry.startsWith(LIST)) {
        variables.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return variables;
  }
}
