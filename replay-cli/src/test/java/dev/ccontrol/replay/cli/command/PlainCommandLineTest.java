package dev.ccontrol.replay.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.mode.RecordMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainCommandLineTest {
  private static final List<String> WORDS =
      List.of(
          "--pty",
          "--pty=false",
          "--tag",
          "--tag=a=b",
          "--tag=",
          "--cwd",
          "--record",
          "--record=NEW",
          "--env",
          "--names",
          "--",
          "-",
          "-h",
          "--debug",
          "new",
          "a,b",
          "'q'",
          "\"q\"",
          "",
          "true",
          "@file",
          "${x}",
          "x y");

  private static final class Sample extends CliCommand {
    Sample() {
      operand("PROGRAM", String.class, "").required().endingOptions();
      operands("ARG", "");
      flag("--pty", "");
      option("--tag", "TAG", String.class, "");
      option("--cwd", "DIR", Path.class, "");
      option("--record", "MODE", RecordMode.class, "");
      repeated("--env", "NAME", String.class, "");
      repeated("--names", "NAME", String.class, "").splitAtCommas();
    }

    @Override
    protected int run() {
      return 0;
    }

    List<String> values() {
      return declared().stream().map(arg -> arg.given() + " " + arg.orNull()).toList();
    }
  }

  @Test
  void whatItReadsHasTheValuesThatPicocliGives() {
    var random = new Random(1);
    int read = 0;
    while (read < 1000) {
      List<String> words =
          random.ints(1 + random.nextInt(6), 0, WORDS.size()).mapToObj(WORDS::get).toList();
      var plain = new Sample();
      if (PlainCommandLine.parse(plain, words)) {
        read++;
        var full = new Sample();
        Parsers.forWords("sample", full, words).parseArgs(words.toArray(new String[0]));
        assertThat(plain.values()).as("%s", words).isEqualTo(full.values());
      } else {
        assertThat(plain.values()).isEqualTo(new Sample().values());
      }
    }
  }
}
