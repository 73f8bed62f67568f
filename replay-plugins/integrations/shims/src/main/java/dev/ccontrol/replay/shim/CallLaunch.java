package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.OsText;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a request into a launch, leaving out the variables that differ between machines or runs.
 */
final class CallLaunch {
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

  private CallLaunch() {}

  /**
   * Returns the launch on separate pipes.
   *
   * @param inherited the environment that the run began with
   * @param bin the shims' entry on the PATH
   */
  static Launch of(CallRequest request, Map<String, String> inherited, String bin) {
    var whole = new HashMap<String, String>();
    var set = new HashMap<String, String>();
    for (Bytes variable : request.environment()) {
      int equals = variable.indexOf('=', 0);
      if (equals > 0) {
        String name = OsText.decode(variable.slice(0, equals));
        Bytes value = variable.slice(equals + 1, variable.length());
        String text = OsText.decode(value);
        if (whole.putIfAbsent(name, text) == null
            && !isSame(value, inherited.get(name))
            && !isIncidental(name, text, bin)) {
          set.put(name, text);
        }
      }
    }
    whole.computeIfPresent("PATH", (name, path) -> without(path, bin));
    return Launch.of(request.program(), request.args().stream().map(OsText::decode).toList())
        .withPipes()
        .withWholeEnv(set, Map.of())
        .withBaseEnv(whole)
        .withCwd(cwd(request));
  }

  /** Also compares in the locale's charset, in which the JVM decoded its own variables. */
  private static boolean isSame(Bytes value, @Nullable String inherited) {
    return value.text().equals(inherited)
        || new String(value.toArray(), Charset.defaultCharset()).equals(inherited);
  }

  private static boolean isIncidental(String name, String value, String bin) {
    return INCIDENTAL.contains(name)
        || name.startsWith(EXPORTED_FUNCTION)
        || (name.equals("LC_CTYPE") && COERCED_LOCALES.contains(value))
        || value.contains(bin);
  }

  /** Returns null if nothing is left, since an empty PATH would mean the working folder. */
  private static @Nullable String without(String path, String bin) {
    List<String> rest =
        Stream.of(path.split(":", -1))
            .filter(entry -> !entry.replaceFirst("/+$", "").equals(bin))
            .toList();
    return rest.isEmpty() ? null : String.join(":", rest);
  }

  /** Goes through a URI, which keeps the bytes whatever the JVM's locale. */
  private static Path cwd(CallRequest request) {
    if (!request.cwd().startsWith(Bytes.utf8("/"))) {
      throw new ReplayException(
          ErrorCode.E_IO,
          request.program()
              + " was called in a folder that has been removed. Change to another first.");
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(request.cwd().toArray());
    return Path.of(URI.create("file://" + escaped.replace("%2f", "/")));
  }
}
