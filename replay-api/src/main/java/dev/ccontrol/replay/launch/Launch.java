package dev.ccontrol.replay.launch;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A program to start. Immutable; begin with {@link #of} and refine with the {@code with} methods.
 *
 * @param program a name to find on the program's own PATH, or a path (relative to {@code cwd})
 * @param args the arguments, passed as they are with no shell in between
 * @param env the variables that the caller sets; these are stored on a tape and matched
 * @param baseEnv the environment that {@code env} is laid over, or null for this process's own; not
 *     stored, except for names that {@code allowEnv} lists
 * @param cwd the working folder, or null for this process's own
 * @param terminal the size of the PTY, or null to run on pipes
 * @param mergeStderr on pipes, whether stderr shares stdout's pipe, as with {@code 2>&1}
 */
public record Launch(
    String program,
    List<String> args,
    Map<String, String> env,
    @Nullable Map<String, String> baseEnv,
    @Nullable Path cwd,
    @Nullable TerminalSize terminal,
    boolean mergeStderr) {

  /**
   * Copies the collections, and refuses what no process can be given with {@code
   * E_CLI_INVALID_ARG}.
   */
  public Launch {
    args = List.copyOf(args);
    env = Collections.unmodifiableMap(new TreeMap<>(env));
    baseEnv = baseEnv == null ? null : Map.copyOf(baseEnv);
    require(
        !program.isEmpty() && program.indexOf(0) < 0, "the program's name is empty or holds a NUL");
    for (String arg : args) {
      require(
          arg.indexOf(0) < 0, "an argument holds a NUL character, which no program can be given");
    }
    for (var variable : env.entrySet()) {
      String name = variable.getKey();
      require(
          !name.isEmpty()
              && name.indexOf('=') < 0
              && name.indexOf(0) < 0
              && variable.getValue().indexOf(0) < 0,
          "an environment variable has an empty name, a '=' in its name, or a NUL character");
    }
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new ReplayException(ErrorCode.E_CLI_INVALID_ARG, problem);
    }
  }

  /** A launch on a PTY of 24 by 80, in this process's folder and environment. */
  public static Launch of(String program, String... args) {
    return of(program, List.of(args));
  }

  /** A launch on a PTY of 24 by 80, in this process's folder and environment. */
  public static Launch of(String program, List<String> args) {
    return new Launch(program, args, Map.of(), null, null, TerminalSize.DEFAULT, false);
  }

  /** Runs another command line in the same surroundings. */
  public Launch withCommand(String program, List<String> args) {
    return new Launch(program, args, env, baseEnv, cwd, terminal, mergeStderr);
  }

  /** Sets one more variable. */
  public Launch withEnv(String name, String value) {
    return withEnv(Map.of(name, value));
  }

  /** Sets more variables. */
  public Launch withEnv(Map<String, String> variables) {
    var merged = new TreeMap<>(env);
    merged.putAll(variables);
    return new Launch(program, args, merged, baseEnv, cwd, terminal, mergeStderr);
  }

  /** Inherits these variables instead of this process's; an empty map gives a clean environment. */
  public Launch withBaseEnv(Map<String, String> inherited) {
    return new Launch(program, args, env, inherited, cwd, terminal, mergeStderr);
  }

  /**
   * Gives the program exactly these variables, as a {@code ProcessBuilder} or a shell would. Those
   * that differ from this process's own count as set by the caller, except for the ones that shells
   * and ccontrol keep for themselves.
   */
  public Launch withWholeEnv(Map<String, String> whole, Map<String, String> own) {
    var set = new HashMap<String, String>();
    whole.forEach(
        (name, value) -> {
          if (!value.equals(own.get(name))) {
            set.put(name, value);
          }
        });
    set.keySet().removeAll(Set.of("PATH", "PWD", "OLDPWD", "SHLVL", "_"));
    set.keySet()
        .removeIf(name -> name.startsWith("CCONTROL_") || name.startsWith("CLAUDECONTROL_"));
    return new Launch(program, args, set, whole, cwd, terminal, mergeStderr);
  }

  /** Runs in this folder. */
  public Launch withCwd(Path folder) {
    return new Launch(program, args, env, baseEnv, folder, terminal, mergeStderr);
  }

  /** Runs on a PTY of this size. */
  public Launch withTerminal(int rows, int cols) {
    return withTerminal(new TerminalSize(rows, cols));
  }

  /** Runs on a PTY of this size. */
  public Launch withTerminal(TerminalSize size) {
    return new Launch(program, args, env, baseEnv, cwd, size, false);
  }

  /** Runs on pipes, with stdout and stderr apart and bytes untouched. */
  public Launch withPipes() {
    return new Launch(program, args, env, baseEnv, cwd, null, false);
  }

  /** Runs on pipes, with stderr written to stdout's pipe so that their order is exact. */
  public Launch withMergedPipes() {
    return new Launch(program, args, env, baseEnv, cwd, null, true);
  }

  /** Returns whether the program runs on a PTY. */
  public boolean onTerminal() {
    return terminal != null;
  }

  /** Returns the program's file name, which is what tapes store and match. */
  public String programName() {
    return program.substring(program.lastIndexOf('/') + 1);
  }

  /** Returns all that the program gets, given this process's own environment. */
  public Map<String, String> environment(Map<String, String> own) {
    var all = new HashMap<>(baseEnv == null ? own : baseEnv);
    all.putAll(env);
    return all;
  }

  /** Names the program only: arguments and variables may hold secrets. */
  @Override
  public String toString() {
    return "Launch[" + program + "]";
  }
}
