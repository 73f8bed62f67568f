package dev.ccontrol.replay.pty.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.pty.internal.OnPtyAndPipes;
import dev.ccontrol.replay.pty.internal.Run;
import dev.ccontrol.replay.testing.Prerequisites;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** When the build runs as root, repeats {@link BubblewrapTest} as the user nobody. */
@EnabledOnOs(OS.LINUX)
class OrdinaryUserTest {
  static final class Repeat {
    public static void main(String[] args) throws Exception {
      int passed = 0;
      for (Method test : BubblewrapTest.class.getDeclaredMethods()) {
        List<Object[]> calls = List.of();
        if (test.isAnnotationPresent(OnPtyAndPipes.class)) {
          calls = List.of(new Object[] {true}, new Object[] {false});
        } else if (test.isAnnotationPresent(Test.class)) {
          calls = List.<Object[]>of(new Object[0]);
        }
        for (Object[] arguments : calls) {
          var instance = new BubblewrapTest();
          instance.folder = Files.createTempDirectory(Path.of(args[0]), "case");
          test.invoke(instance, arguments);
          passed++;
        }
      }
      System.out.println(passed + " passed as " + Run.output(Run.sh("id -u")));
    }
  }

  @Test
  void theSandboxHoldsForAnOrdinaryUserToo(@TempDir Path folder) {
    Assumptions.assumeTrue(
        Run.output(Run.sh("id -u")).equals("0\n"), "the build runs as an ordinary user already");
    Prerequisites.program("bwrap");
    // The class path is copied, since it may lie in a folder that only root can enter.
    String script =
        """
        set -e; IFS=:; n=0
        for entry in $ENTRIES; do n=$((n + 1)); test ! -e "$entry" || cp -R "$entry" $n.jar; done
        export CLASSPATH="$(printf '%s:' "$PWD"/*.jar)"
        chown -R 65534:65534 .
        java=$1; shift
        exec setpriv --reuid=65534 --regid=65534 --clear-groups "$java" -Djna.tmpdir="$PWD" \\
          -XX:TieredStopAtLevel=1 -XX:-UsePerfData "$@"
        """;
    Launch launch =
        Launch.of(
                "/bin/sh",
                "-c",
                script,
                "sh",
                System.getProperty("java.home") + "/bin/java",
                Repeat.class.getName(),
                folder.toString())
            .withEnv("ENTRIES", System.getProperty("java.class.path"))
            .withEnv("PATH", "/usr/bin:/bin");
    assertThat(Run.output(launch.withCwd(folder).withMergedPipes()))
        .containsPattern("[1-9]\\d+ passed as 65534");
  }
}
