package dev.ccontrol.replay.pty.internal.posix;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Lets {@code /bin/sh} start a program with exactly the variables that it is to get, whichever
 * shell that is. Shells add, change, refuse or drop some variables, so {@code env} sets those. All
 * others pass through the shell's environment, because any user can read a command line.
 */
public final class ShellExec {
  private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** The names that mean something to bash, dash or BusyBox's ash, or to a dynamic loader. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "_|BASH.*|COMP_.*|COLUMNS|DIRSTACK|DYLD_.*|ENV|EPOCH(REALTIME|SECONDS)|E?UID|FUNC(NAME|NEST)|GROUPS"
              + "|HISTCMD|HOST(NAME|TYPE)|IFS|LANG|LC_.*|LD_.*|LINENO|LINES|MACHTYPE|OLDPWD"
              + "|OPT(ARG|ERR|IND)|OSTYPE|PIPESTATUS|POSIXLY_CORRECT|PPID|PS[0-4]|PWD|S?RANDOM"
              + "|SECONDS|SHELLOPTS|SHLVL");

  private static final List<String> ADDED_BY_SHELLS =
      List.of("_", "OLDPWD", "PATH", "PWD", "SHLVL");

  private ShellExec() {}

  /** Returns the variables that the shell must export. */
  public static Map<String, String> exported(Exec exec) {
    var plain = new LinkedHashMap<>(exec.env());
    plain.keySet().removeIf(name -> !isPlain(name));
    return plain;
  }

  /** Returns the words that the shell must {@code exec}, given the program's name or path. */
  public static List<String> command(Exec exec, String program) {
    var words = new ArrayList<>(List.of("/usr/bin/env"));
    for (String name : ADDED_BY_SHELLS) {
      if (!exec.env().containsKey(name)) {
        words.addAll(List.of("-u", name));
      }
    }
    words.add("--");
    exec.env()
        .forEach(
            (name, value) -> {
              if (!isPlain(name)) {
                words.add(name + '=' + value);
              }
            });
    if (program.contains("=")) { // env would take it for a variable.
      words.addAll(List.of(tool("nice"), "-n", "0", "--"));
    }
    words.add(program);
    words.addAll(exec.argv().subList(1, exec.argv().size()));
    return words;
  }

  /** Returns the path of a standard tool, whatever the user's PATH holds. */
  public static String tool(String name) {
    return new File("/usr/bin", name).canExecute() ? "/usr/bin/" + name : "/bin/" + name;
  }

  /** Returns a raw string as one word of a script. */
  public static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  private static boolean isPlain(String name) {
    return SHELL_NAME.matcher(name).matches() && !SPECIAL.matcher(name).matches();
  }
}
