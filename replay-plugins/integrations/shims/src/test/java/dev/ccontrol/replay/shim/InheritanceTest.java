package dev.ccontrol.replay.shim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.shim.ShimFixture.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A script does the same without shims, while it is recorded, and when it is replayed. */
@EnabledOnOs(OS.LINUX)
class InheritanceTest {
  @TempDir Path temporary;

  /** {@code tool} runs its first argument as a bash script, with the others as its arguments. */
  private ShimFixture tool() throws Exception {
    return new ShimFixture(temporary, "tool")
        .program("tool", "script=$1; shift; exec bash -c \"$script\" tool \"$@\"");
  }

  private static void assertAlwaysPrints(ShimFixture fixture, String script, String expected)
      throws Exception {
    Outcome plain = fixture.complete(fixture.bash(script));
    assertThat(plain).as("without shims").isEqualTo(new Outcome(0, expected, ""));
    assertThat(fixture.run(script)).as("the recording").isEqualTo(plain);
    Files.delete(fixture.path("real/tool"));
    assertThat(fixture.replaying().run(script)).as("the replay").isEqualTo(plain);
  }

  @Test
  void whatIsReadFromAProcessSubstitutionIsMatched() throws Exception {
    ShimFixture fixture = tool();
    String script = "tool 'cat \"$@\" | tail -2' <(seq 50000) <(echo %s) <(:)";
    assertAlwaysPrints(fixture, script.formatted("b"), "50000\nb\n");
    Outcome changed = fixture.run(script.formatted("c"));
    assertThat(changed.exit()).isEqualTo(13);
    assertThat(changed.err()).contains("/dev/fd/62 has changed since the recording");
  }

  @Test
  void aSignalEndsAReplayThatWaitsForADescriptor() throws Exception {
    ShimFixture fixture = tool();
    fixture.run("tool 'cat <&3' 3< <(echo a)");
    // More than a pipe holds, so the call has begun to read by the time that it is signalled.
    String script =
        "mkfifo slow; tool 'cat <&3' 3<slow & exec 4>slow; seq 50000 >&4; kill $!; wait $!; echo $?";
    assertThat(fixture.replaying().run(script).out()).isEqualTo("143\n");
  }

  @Test
  void aReplayMissesIfTheCallerWritesToADescriptorOnlyAfterAnAnswer() throws Exception {
    ShimFixture fixture = tool();
    String script =
        """
        mkfifo replies
        tool 'echo ask; read -r x <&4; echo got $x' 4<replies |
          { exec 5>replies; read -r question && echo yes >&5; cat; }
        status=${PIPESTATUS[0]}; rm replies; exit $status
        """;
    assertThat(fixture.run(script)).isEqualTo(new Outcome(0, "got yes\n", ""));
    Outcome replayed = fixture.replaying().run(script);
    assertThat(replayed.exit()).isEqualTo(13);
    assertThat(replayed.err())
        .contains("/dev/fd/4 gave nothing for", "cannot wait for an answer", "--ignore-files");
  }

  @Test
  void aProgramTakesNoMoreFromADescriptorThanItReads() throws Exception {
    assertAlwaysPrints(
        tool(),
        """
        tool 'head -1 "$1"' <(yes)
        loop() { while read -ru3 line; do tool 'echo $1' $line; tool 'read -ru3 x; echo got $x'; done; }
        loop 3< <(seq 4)
        seq 5 8 >list; loop 3<list
        { tool 'cat /dev/fd/4 | wc -l'; wc -l <&4; } 4<list
        rm list
        """,
        "y\n1\ngot 2\n3\ngot 4\n5\ngot 6\n7\ngot 8\n4\n4\n");
  }

  @Test
  void whatIsWrittenToADescriptorIsReplayed() throws Exception {
    assertAlwaysPrints(
        tool(),
        """
        tool 'echo a; echo b >&3; echo c' 3>&1
        echo "[$(tool 'echo hidden; echo d >&3' 3>&1 >/dev/null)]"
        tool 'seq 50000 >"$1"' >(tail -1); wait $!
        tool 'test -f /dev/fd/3 && echo e >&3; echo f >/dev/fd/4' 3>own 4>reopened
        exec {log}>>log 5>shared
        echo first >&$log
        tool "echo g >&$log"
        tool 'echo h >&5; echo i' | while read -r line; do echo $line >&5; done
        cat own reopened log shared; rm own reopened log shared
        """,
        "a\nb\nc\n[d]\n50000\ne\nf\nfirst\ng\nh\ni\n");
  }

  @Test
  void aReplayMissesIfTheDescriptorThatWasWrittenIsClosed() throws Exception {
    ShimFixture fixture = tool();
    fixture.run("tool 'echo a >&3' 3>/dev/null");
    Outcome closed = fixture.replaying().run("tool 'echo a >&3'");
    assertThat(closed.exit()).isEqualTo(13);
    assertThat(closed.err()).contains("/dev/fd/3 is not open for writing");
  }

  @Test
  void secretsOnDescriptorsStayOffTheTape() throws Exception {
    ShimFixture fixture = tool();
    String script =
        "tool 'read -ru3 p; echo \"got $p\" >&4' --passphrase-fd 3 3< <(echo %s) 4>out; cat out; rm out";
    assertThat(fixture.run(script.formatted("Tr0ub4dor-and-3")).out())
        .isEqualTo("got Tr0ub4dor-and-3\n");
    assertThat(fixture.tapeText()).doesNotContain("Tr0ub4dor").contains("digest: \"credential\"");
    assertThat(fixture.replaying().run(script.formatted("an0ther-Passw0rd")))
        .isEqualTo(new Outcome(0, "got an0ther-Passw0rd\n", ""));
  }

  @Test
  void aLockAndAJobserverAreTheCallersOwn() throws Exception {
    Outcome outcome =
        tool()
            .run(
                """
                exec 9>busy; tool 'flock 9'; flock -n busy true || echo locked
                mkfifo jobs; exec 5<>jobs 3<jobs 4>jobs 5>&-; printf + >&4
                tool 'read -rn1 -u3 token; echo "took $token"; printf %s "$token" >&4'
                read -rn1 -u3 token; echo "back $token"; rm jobs busy
                """);
    assertThat(outcome).isEqualTo(new Outcome(0, "locked\ntook +\nback +\n", ""));
  }

  @Test
  void theProgramHasTheCallersUmaskAndIgnoredSignalsAndExactlyItsVariables() throws Exception {
    var fixture =
        new ShimFixture(temporary, "tool", "env")
            .program("tool", "umask; kill -USR1 $$; echo alive");
    assertAlwaysPrints(
        fixture,
        """
        umask 027; trap '' USR1
        tool
        /usr/bin/env -i PATH="$PATH" UID=7 a.b=c IFS=: env | grep -v ^PATH= | sort
        """,
        "0027\nalive\nIFS=:\nUID=7\na.b=c\n");
  }

  @Test
  void withSigpipeIgnoredAWriterOutlivesItsReader() throws Exception {
    ShimFixture fixture = tool();
    String script = "trap '' PIPE; tool 'seq 3000000 2>&- || echo cut >&3; exit 7' 3>log | %s";
    assertAlwaysPrints(
        fixture,
        script.formatted("head -1; echo ${PIPESTATUS[0]}; cat log; rm log"),
        "1\n7\ncut\n");
  }

  @Test
  void aFileOnStdinIsSeekableAndIsLeftWhereTheProgramLeftIt() throws Exception {
    assertAlwaysPrints(
        tool(),
        """
        seq 4 >list
        { tool 'head -1'; tool 'test -f /dev/stdin && echo file'; cat; } <list
        { tool 'wc -l </dev/stdin'; tool 'tail -1'; cat; } <list
        rm list
        """,
        "1\nfile\n2\n3\n4\n4\n4\n");
  }

  @Test
  void aFileOnStdinIsMatchedHoweverItWasRead() throws Exception {
    ShimFixture fixture = tool();
    String script = "seq %d >list; tool cat <list; echo $?; tool 'cat /dev/stdin' <list; echo $?";
    assertThat(fixture.run(script.formatted(1)).out()).isEqualTo("1\n0\n1\n0\n");
    assertThat(fixture.replaying().run(script.formatted(2)).out()).isEqualTo("13\n13\n");
  }

  @Test
  void aPasswordInAFileOnStdinIsMasked() throws Exception {
    ShimFixture fixture = tool();
    String script =
        """
        echo hunter2x >typed; tool 'printf "Password: " >&2; read -r p' <typed 2>/dev/null
        echo 0pen5esame >typed; tool 'printf "Token: "; read -r p; echo ok' <typed
        """;
    assertThat(fixture.recordAndReplay(script).out()).isEqualTo("Token: ok\n");
    assertThat(fixture.tapeText()).doesNotContain("hunter2x", "0pen5esame");
  }
}
