package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.OsText;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a request into a launch, leaving out the variables that differ between machines or runs.
 * Thread-safe.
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

  private static final int MOST_REMEMBERED = 64;

  private final Map<String, String> inherited;
  private final String bin;
  private final UnaryOperator<Launch> withoutRunner;

  /**
   * Calls in a row mostly have the same variables, and decoding those is much of a replay's work.
   */
  private final Map<Bytes, Environment> remembered = new ConcurrentHashMap<>();

  /** A call's variables as they are, and a launch with no command of its own that has them. */
  private record Environment(Map<String, String> variables, Launch launch) {}

  /**
   * Prepares for one run.
   *
   * @param inherited the environment that the run began with
   * @param bin the shims' entry on the PATH
   * @param withoutRunner takes a test runner's variables out of a launch
   */
  CallLaunch(Map<String, String> inherited, String bin, UnaryOperator<Launch> withoutRunner) {
    this.inherited = inherited;
    this.bin = bin;
    this.withoutRunner = withoutRunner;
  }

  /** Returns the launch on separate pipes. */
  Launch of(CallRequest request) {
    var args = new ArrayList<String>();
    for (Bytes arg : request.args()) {
      args.add(OsText.decode(arg));
    }
    Launch shared = environmentOf(request).launch();
    return new Launch(
        request.program(), args, shared.env(), shared.baseEnv(), cwd(request), null, false);
  }

  /** Returns all the variables. Of two with one name, the first counts. */
  Map<String, String> variables(CallRequest request) {
    return environmentOf(request).variables();
  }

  private Environment environmentOf(CallRequest request) {
    Environment known = remembered.get(request.environment());
    if (known == null) {
      if (remembered.size() >= MOST_REMEMBERED) {
        remembered.clear();
      }
      known = decode(request.environment());
      remembered.put(request.environment(), known);
    }
    return known;
  }

  private Environment decode(Bytes all) {
    var whole = new HashMap<String, String>();
    var set = new HashMap<String, String>();
    for (int at = 0, end; (end = all.indexOf(0, at)) >= 0; at = end + 1) {
      Bytes variable = all.slice(at, end);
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
    Map<String, String> variables = Map.copyOf(whole);
    whole.computeIfPresent("PATH", (name, path) -> without(path, bin));
    return new Environment(
        variables,
        withoutRunner.apply(
            Launch.of("-").withPipes().withWholeEnv(set, Map.of()).withBaseEnv(whole)));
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
            .filter(entry -> !entry.startsWith(bin) || !entry.substring(bin.length()).matches("/*"))
            .toList();
    return rest.isEmpty() ? null : String.join(":", rest);
  }

  /**
   * A name that is not ASCII goes through a URI, which keeps the bytes whatever the JVM's locale.
   */
  private static Path cwd(CallRequest request) {
    if (!request.cwd().startsWith(Bytes.utf8("/"))) {
      throw new ReplayException(
          ErrorCode.E_IO,
          request.program()
              + " was called in a folder that has been removed. Change to another first.");
    }
    String text = request.cwd().latin1();
    if (text.equals(request.cwd().text())) {
      return Path.of(text);
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(request.cwd().toArray());
    return Path.of(URI.create("file://" + escaped.replace("%2f", "/")));
  }
}
