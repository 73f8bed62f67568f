package dev.ccontrol.replay.pty.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.pty.internal.posix.CString;
import dev.ccontrol.replay.pty.internal.posix.Exec;
import dev.ccontrol.replay.pty.internal.posix.Fd;
import dev.ccontrol.replay.pty.internal.posix.Libc;
import dev.ccontrol.replay.pty.internal.posix.Os;
import dev.ccontrol.replay.spi.UsersEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Works out what to execute for a launch, as {@code execvp} would in the launch's own folder and
 * environment. It checks in advance for errors that could not be reported after the fork.
 */
public final class ExecResolver {
  private static final String DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";
  private static final String SHELL = "/bin/sh";
  private static final int EXISTS = 0;
  private static final int EXECUTABLE = 1;
  private static final int READABLE = 4;
  private static final int SHEBANG_BYTES = 256;
  private static final Pattern SHEBANG =
      Pattern.compile("#![ \t]*([^ \t\n]+)[ \t]*([^\n]*?)[ \t]*(?:\n|\\z)");

  private final @Nullable String cwd;
  private final Map<String, String> env = new LinkedHashMap<>();

  /** Throws {@code LaunchException} if the program is missing or cannot be run. */
  public static Exec resolve(Launch launch) {
    var resolver = new ExecResolver(launch);
    String program = CString.raw(launch.program());
    return resolver.exec(program, resolver.find(program), launch.args());
  }

  private ExecResolver(Launch launch) {
    cwd = launch.cwd() == null ? null : CString.raw(launch.cwd());
    if (cwd != null && !isFolder(cwd)) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot start "
              + launch.program()
              + " in "
              + CString.text(cwd)
              + ": that is not a folder that may be entered; create it or choose another");
    }
    Map<String, String> base = launch.baseEnv();
    if (base == null) {
      inheritEnvironment();
      if (launch.onTerminal()) {
        env.putIfAbsent("TERM", "xterm-256color");
      }
    } else {
      set(new TreeMap<>(base));
    }
    if (cwd != null) {
      env.replace("PWD", cwd.contains("/.") ? realPath(requireNonNull(launch.cwd())) : cwd);
    }
    set(launch.env());
  }

  private static String realPath(Path folder) {
    try {
      return CString.raw(folder.toRealPath());
    } catch (IOException e) {
      throw new ReplayException(ErrorCode.E_IO, "cannot resolve the folder " + folder, e);
    }
  }

  private void inheritEnvironment() {
    var own = new LinkedHashMap<String, String>();
    for (String entry : Libc.environment()) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        own.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    env.putAll(UsersEnvironment.from(own, ISO_8859_1));
  }

  private void set(Map<String, String> variables) {
    variables.forEach((name, value) -> env.put(CString.raw(name), CString.raw(value)));
  }

  /** Returns the program's path, which may be relative to the launch's folder. */
  private String find(String program) {
    boolean isPath = program.contains("/");
    List<String> candidates =
        isPath
            ? List.of(program)
            : Arrays.stream(env.getOrDefault("PATH", DEFAULT_PATH).split(":", -1))
                .map(folder -> (folder.isEmpty() ? "." : folder) + "/" + program)
                .toList();
    String refused = null;
    for (String candidate : candidates) {
      String path = absolute(candidate);
      if (isProgram(path)) {
        return candidate;
      }
      if (refused == null && allows(path, EXISTS) && (isPath || !isFolder(path))) {
        refused = path;
      }
    }
    if (refused != null) {
      throw LaunchException.notExecutable(
          CString.text(refused)
              + (isFolder(refused)
                  ? " is a folder; name a program"
                  : " is not executable; allow it with chmod +x"));
    }
    throw LaunchException.notFound(
        isPath
            ? "there is no program " + CString.text(absolute(program)) + "; check the path"
            : CString.text(program) + " was not found on PATH; install it or give its path");
  }

  private Exec exec(String program, String found, List<String> args) {
    String path = absolute(found);
    List<String> interpreter = interpreter(path);
    var argv = new ArrayList<String>();
    // A script sees the path that was executed as $0. To keep a relative path, we start its
    // interpreter ourselves.
    if (interpreter.isEmpty() || (found.startsWith("/") && head(path).startsWith("#!/"))) {
      argv.add(program);
    } else {
      path = absolute(interpreter.get(0));
      argv.addAll(interpreter);
      argv.add(found);
    }
    args.forEach(arg -> argv.add(CString.raw(arg)));
    return new Exec(path, argv, env, cwd);
  }

  /** Returns the command that runs a script; empty for a binary. */
  private List<String> interpreter(String path) {
    String head = head(path);
    Matcher shebang = SHEBANG.matcher(head);
    if (!shebang.lookingAt()) {
      return head.indexOf(0) >= 0 ? List.of() : List.of(SHELL);
    }
    String interpreter = shebang.group(1);
    if (!isProgram(absolute(interpreter))) {
      String detail =
          CString.text(path + " names the interpreter " + interpreter.strip())
              + (interpreter.endsWith("\r")
                  ? " on a line that ends in CR LF; save it with LF line ends"
                  : ", which cannot be run; install it or correct the first line");
      throw allows(absolute(interpreter), EXISTS)
          ? LaunchException.notExecutable(detail)
          : LaunchException.noInterpreter(detail);
    }
    return shebang.group(2).isEmpty()
        ? List.of(interpreter)
        : List.of(interpreter, shebang.group(2));
  }

  /** Returns a file's first bytes. One that may only be executed looks like a binary. */
  private static String head(String path) {
    if (!allows(path, READABLE)) {
      return "\0";
    }
    try (Fd file = Fd.open(path, Os.O_NONBLOCK)) {
      byte[] head = new byte[SHEBANG_BYTES];
      return new String(head, 0, Math.max(0, file.read(head)), ISO_8859_1);
    }
  }

  private String absolute(String path) {
    if (path.startsWith("/")) {
      return path;
    }
    return (cwd == null ? Libc.workingFolder() : cwd)
        + "/"
        + (path.startsWith("./") ? path.substring(2) : path);
  }

  private static boolean isProgram(String path) {
    return allows(path, EXECUTABLE) && !isFolder(path);
  }

  private static boolean isFolder(String path) {
    return allows(path + "/.", EXECUTABLE);
  }

  private static boolean allows(String path, int mode) {
    return Libc.access(CString.terminated(path), mode) == 0;
  }
}
