package dev.ccontrol.replay.internal.scenario.policy;

import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.spi.PathInspector;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The rules on which program starts, and with what environment. The program need not exist. */
final class ProgramRules {
  private static final String ALLOWED = "exec.allowed_executables";
  private static final Set<String> SHELLS =
      Set.of("sh", "bash", "zsh", "dash", "fish", "ksh", "tcsh", "csh");

  /** Programs whose job is to start the one that their arguments name. */
  private static final Set<String> LAUNCHERS =
      Set.of("env", "busybox", "nice", "nohup", "setsid", "stdbuf", "timeout", "xargs");

  private static final Set<String> CODE_LOADING =
      Set.of(
          "LD_PRELOAD",
          "LD_LIBRARY_PATH",
          "LD_AUDIT",
          "DYLD_INSERT_LIBRARIES",
          "DYLD_LIBRARY_PATH",
          "DYLD_FRAMEWORK_PATH",
          "DYLD_FALLBACK_LIBRARY_PATH",
          "DYLD_ROOT_PATH",
          "PYTHONPATH",
          "RUBYLIB",
          "PERL5LIB",
          "CLASSPATH",
          "IFS",
          "GMON_OUT_PREFIX",
          "MALLOC_CONF");

  private final Policy policy;
  private final PathInspector disk;
  private final FileRules files;

  ProgramRules(Policy policy, PathInspector disk, FileRules files) {
    this.policy = policy;
    this.disk = disk;
    this.files = files;
  }

  Optional<RunError> command(String command, List<String> args) {
    List<Path> allowed = policy.exec().allowedExecutables();
    if (allowed.isEmpty()) {
      return Denial.of(
          ALLOWED,
          "the policy allows no program",
          "list one in "
              + ALLOWED
              + ", or give no policy to allow the program and its working folder");
    }
    if (!command.startsWith("/") || command.indexOf(0) >= 0) {
      return Denial.of(
          "command",
          "the command " + TerminalText.quote(command) + " is not an absolute path",
          "give it in full; " + ALLOWED + " has " + allowed);
    }
    return allowed.stream()
        .flatMap(entry -> files.plainPath(ALLOWED, entry).stream())
        .findFirst()
        .or(() -> listed(Path.of(command), args));
  }

  private Optional<RunError> listed(Path program, List<String> args) {
    if (policy.exec().allowedExecutables().stream()
        .noneMatch(entry -> located(entry).equals(located(program)))) {
      return Denial.of(ALLOWED, "the policy does not allow " + program, "add it to " + ALLOWED);
    }
    if (!policy.exec().allowShell() && runsShell(program, args)) {
      return Denial.of(
          "exec.allow_shell",
          program + " runs a shell, which can start any other program",
          "set exec.allow_shell to true");
    }
    return Optional.empty();
  }

  /**
   * Resolves the folder but keeps the name, since a file such as busybox acts by the name it is
   * called by.
   */
  private Path located(Path program) {
    Path folder = program.getParent();
    return folder == null ? program : disk.resolve(folder).resolve(name(program));
  }

  private boolean runsShell(Path program, List<String> args) {
    if (isShell(name(program)) || isShell(name(disk.resolve(program)))) {
      return true;
    }
    return LAUNCHERS.contains(name(program))
        && args.stream()
            .flatMap(arg -> Stream.of(arg.split("\\s+")))
            .anyMatch(word -> isShell(word.substring(word.lastIndexOf('/') + 1)));
  }

  private static boolean isShell(String name) {
    return SHELLS.contains(name) || name.endsWith(".sh");
  }

  static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  Optional<RunError> unlistedVariable() {
    Policy.Env env = policy.env();
    return env.set().keySet().stream()
        .filter(name -> !env.allowlist().contains(name))
        .findFirst()
        .flatMap(
            name ->
                Denial.of(
                    "env.allowlist",
                    "the variable " + name + " is set but not allowed",
                    "add it to env.allowlist"));
  }

  Optional<RunError> codeLoadingVariable() {
    if (policy.automatic()) {
      return Optional.empty(); // There is no list of programs to get around.
    }
    Policy.Env env = policy.env();
    return Stream.concat(
            env.set().keySet().stream(), env.inherit() ? env.allowlist().stream() : Stream.empty())
        .filter(name -> CODE_LOADING.contains(name.toUpperCase(Locale.ROOT)))
        .findFirst()
        .flatMap(
            name ->
                Denial.of(
                    "env",
                    "the variable " + name + " can make a program run other code",
                    "remove it from env.set and env.allowlist"));
  }
}
