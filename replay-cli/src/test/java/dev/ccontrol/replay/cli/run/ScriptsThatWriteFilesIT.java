package dev.ccontrol.replay.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whole scripts whose programs write files. Each is recorded once, and must then give the same
 * output, exit and tree in another folder without those programs.
 */
class ScriptsThatWriteFilesIT {
  private static final String INPUTS =
      """
      git init -q -b main origin
      echo 'create table fruit(name, kilos); insert into fruit values ("fig", 3), ("pear", 5);' >origin/schema.sql
      printf '#!/bin/sh\\necho checked\\n' >origin/check; chmod +x origin/check
      git -C origin add .
      git -C origin -c user.name=a -c user.email=a@example.com commit -q -m first
      mkdir -p pack/docs/empty; echo 'read me' >pack/docs/README; ln -s docs/README pack/link
      printf '\\0\\1\\377' >pack/blob
      tar czf pack.tgz pack; rm -r pack
      """;

  /** Its argument names the folder for its results, so that several can run side by side. */
  private static final String JOB =
      """
      set -e
      out=$1
      work=$(mktemp -d)
      tar xzf pack.tgz -C "$work"
      cat "$work/pack/link"
      git clone -q origin "$out"
      "$out/check"
      sqlite3 "$work/shop.db" <"$out/schema.sql"
      sqlite3 -csv "$work/shop.db" ".output $out/fruit.csv" "select '$out', * from fruit"
      cat "$out/fruit.csv"
      ssh-keygen -q -t ed25519 -N '' -C "$out" -f "$work/key"
      cat "$work/key.pub"
      head -n 1 "$work/key"
      stat -c %a "$work/key"
      cp "$work/key" "$KEYS/$out"
      mv "$work/pack" "$work/shop.db" "$out"
      rm "$out/schema.sql"
      od -An -tx1 "$out/pack/blob"
      rm -r "$work"
      test ! -e "$work"
      """;

  private static final String DEBIAN_INPUTS =
      """
      seq 500 >app.log; seq 9 >app.log.0
      printf '#!/bin/sh\\necho hello\\n' | tee one >two; chmod +x one two
      seq 3 | gzip -n >a.gz; seq 4 | gzip -n >b.gz; seq 5 | gzip -n >nameless
      seq 3 | xz >a.xz; seq 2 4 | xz >b.xz
      printf '\\037\\235\\220\\150\\322\\050\\000' >old.Z
      """;

  private static final String DEBIAN_SCRIPTS =
      """
      savelog -q -c 3 app.log; echo "savelog $?"
      gzexe one; echo "gzexe $?"
      bzexe two; echo "bzexe $?"
      znew old.Z; echo "znew $?"
      zforce nameless; echo "zforce $?"
      zdiff a.gz b.gz; echo "zdiff $?"
      xzdiff a.xz b.xz; echo "xzdiff $?"
      """;

  private static final String TREE =
      """
      find . -name .git -printf '%p\\n' -prune -o -path ./tapes -prune -o -printf '%p %y %m %l\\n' \\
        -type f -exec cksum {} + | sort
      """;

  @TempDir Path temporary;
  private Ccontrol cli;

  @BeforeEach
  void makeFolders() throws IOException {
    cli =
        Ccontrol.in(temporary)
            .withEnv("KEYS", Files.createDirectory(temporary.resolve("keys")).toString());
  }

  /** Returns the recorded run, having checked that a replay elsewhere gives the same. */
  private Result recordAndReplay(String inputs, List<String> programs, String command) {
    programs.forEach(Prerequisites::program);
    cli.sh("set -e\n" + inputs + "cp -a . ../elsewhere").expectExit(0);
    String with =
        "ccontrol with --silent --scope s --shim "
            + String.join(" --shim ", programs)
            + " -- "
            + command
            + "\n";
    Result recorded = cli.sh(with);
    String tree = cli.sh(TREE).expectExit(0).out();

    Result replayed =
        cli.sh(
            """
            cp -r tapes ../elsewhere; cd ../elsewhere
            mkdir ../path ../tmp ../made-up-keys
            ln -s /usr/bin/* ../path; (cd ../path; rm %s)
            export CI=1 KEYS=$PWD/../made-up-keys TMPDIR=${PWD%%/*}/tmp PATH=${PATH%%%%:*}:${PWD%%/*}/path
            """
                    .formatted(String.join(" ", programs))
                + with);
    cli.sh("rm -r ../path");
    assertThat(replayed).isEqualTo(recorded);
    assertThat(cli.sh("cd ../elsewhere\n" + TREE).out()).isEqualTo(tree);
    assertThat(temporary.resolve("tmp")).isEmptyDirectory();
    return recorded;
  }

  private Result recordAndReplayJobs(String command) throws IOException {
    cli.write("job.sh", JOB);
    Result recorded =
        recordAndReplay(
            INPUTS, List.of("git", "tar", "sqlite3", "ssh-keygen", "mv", "rm", "mktemp"), command);
    String tapes = cli.sh("find tapes -type f -exec cat {} +").out();
    List<String> privateLines = cli.sh("grep -hv -e ----- \"$KEYS\"/*").out().lines().toList();
    assertThat(privateLines).isNotEmpty().noneMatch(tapes::contains);
    return recorded;
  }

  @Test
  void aScriptThatClonesUnpacksAndMakesADatabaseAndAKey() throws IOException {
    assertThat(recordAndReplayJobs("sh job.sh out").expectExit(0).out())
        .contains(
            "read me\nchecked\nout,fig,3\nout,pear,5\nssh-ed25519 ",
            "PRIVATE KEY-----\n600\n 00 01 ff\n");
  }

  @Test
  void theSameUnderAParallelMake() throws IOException {
    Prerequisites.program("make");
    cli.write(
        "Makefile",
        "all: a b c d\n\t@cat $(^:=/log)\na b c d:\n\t@log=$$(sh job.sh $@) && echo \"$$log\" >$@/log\n");
    assertThat(recordAndReplayJobs("make -j4").expectExit(0).out())
        .contains("a,fig,3", "b,fig,3", "c,fig,3", "d,fig,3");
  }

  @Test
  void scriptsThatDebianShips() {
    Stream.of("savelog", "gzexe", "bzexe", "znew", "zforce", "zdiff", "xzdiff")
        .forEach(Prerequisites::program);
    cli.write("all.sh", DEBIAN_SCRIPTS);
    Result recorded =
        recordAndReplay(
            DEBIAN_INPUTS,
            List.of("gzip", "bzip2", "xz", "mv", "cp", "ln", "rm", "chmod", "touch", "mktemp"),
            "sh all.sh");
    assertThat(recorded.out())
        .contains(
            "savelog 0", "gzexe 0", "bzexe 0", "znew 0", "zforce 0", "> 4\nzdiff 1", "xzdiff 1");
    assertThat(
            cli.sh("cd ../elsewhere; ./one; ./two; zcat app.log.1.gz old.gz nameless.gz | wc -l")
                .out())
        .isEqualTo("hello\nhello\n15\n");
  }
}
