package dev.ccontrol.replay.pty.internal.posix;

import static dev.ccontrol.replay.pty.internal.Run.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellExecTest {
  /** Names that some shell sets, reads, or refuses. */
  private static final String NAMES =
      """
      _ auto_resume BASH BASHOPTS BASHPID BASH_ALIASES BASH_ARGV0 BASH_COMPAT BASH_ENV BASH_VERSINFO
      BASH_XTRACEFD BB_ASH_VERSION CDPATH CHILD_MAX COLUMNS COMPREPLY COMP_WORDBREAKS COPROC DIRSTACK
      EMACS ENV EPOCHREALTIME EPOCHSECONDS EUID EXECIGNORE FCEDIT FIGNORE FUNCNAME FUNCNEST GLOBIGNORE
      GLOBSORT GROUPS histchars HISTCMD HISTCONTROL HISTFILE HISTFILESIZE HISTIGNORE HISTSIZE
      HISTTIMEFORMAT HOME HOSTFILE HOSTNAME HOSTTYPE IFS IGNOREEOF ignoreeof INPUTRC LANG LC_ALL
      LC_CTYPE LINENO LINES MACHTYPE MAIL MAILCHECK MAILPATH MAPFILE OLDPWD OPTARG OPTERR OPTIND OSTYPE
      PATH PIPESTATUS POSIXLY_CORRECT POSIX_PEDANTIC PPID PROMPT_COMMAND PS0 PS1 PS2 PS3 PS4 PWD RANDOM
      REPLY SECONDS SHELL SHELLOPTS SHLVL SRANDOM TERM TERMCAP TERMINFO TEXTDOMAIN TIMEFORMAT TMOUT
      TMPDIR TZ UID a.b 1st BASH_FUNC_f%%""";

  @ParameterizedTest
  @ValueSource(strings = {"dash", "bash", "busybox"})
  void aProgramGetsExactlyItsVariablesWhicheverShellStartsIt(String shell, @TempDir Path folder)
      throws IOException {
    Path sh = Files.createSymbolicLink(folder.resolve("sh"), Prerequisites.program(shell));
    for (String value : List.of("", "7", "it's $(odd) *")) {
      var variables = new TreeMap<String, String>();
      NAMES
          .lines()
          .flatMap(line -> List.of(line.split(" ")).stream())
          .forEach(name -> variables.put(name, value));
      assertExact(sh, variables);
    }
    assertExact(sh, Map.of());
    Files.delete(sh); // JUnit warns of a link that leaves its folder.
  }

  private static void assertExact(Path sh, Map<String, String> variables) {
    var env = new Exec("/usr/bin/env", List.of("env"), variables, null);
    var args = new ArrayList<>(List.of("-c", "cd -P / && exec \"$@\"", "sh"));
    args.addAll(ShellExec.command(env, env.path()));
    Launch launch =
        Launch.of(sh.toString(), args).withBaseEnv(ShellExec.exported(env)).withMergedPipes();
    assertThat(output(launch).lines())
        .containsExactlyInAnyOrderElementsOf(
            variables.entrySet().stream().map(Object::toString).toList());
  }
}
