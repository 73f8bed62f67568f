package dev.ccontrol.replay.builtins.internal.name;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.store.TapeNameGenerator;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameGeneratorsTest {
  private static String name(TapeNameGenerator generator, TapeMeta.Builder meta, String... lines) {
    var exchanges = new ArrayList<>(List.of(Exchange.of(null)));
    Stream.of(lines).forEach(line -> exchanges.add(Exchange.of(new Input.Line(line, Echo.FULL))));
    return generator.name(Tape.of(meta.build(), exchanges), "0123456789abcdef", null);
  }

  @Test
  void theSlugComesFromArgumentsAndFirstInputs() {
    var meta = TapeMeta.builder("/usr/bin/sqlite3").args(List.of("{{cwd}}/Café.db"));
    assertThat(name(new SlugNames(), meta, "{{secret:1}}", "select 1;"))
        .isEqualTo("sqlite3/cafe-db-select-1-01234567");
    assertThat(name(new SlugNames(), meta.call(2), "word ".repeat(99)))
        .isEqualTo("sqlite3/cafe-db-word-word-word-word-word-word-2-01234567");
  }

  @ParameterizedTest
  @CsvSource({"..,__", "NUL,_NUL", "a b:c,a_b_c", "g++,g++", "dir/,_"})
  void anyProgramGetsASafeFolder(String program, String folder) {
    assertThat(name(new SlugNames(), TapeMeta.builder(program)))
        .isEqualTo(folder + "/run-01234567");
  }

  @Test
  void epochNamesUseTheTimeOfRecording() {
    assertThat(name(new EpochNames(), TapeMeta.builder("git").createdAt("2026-01-05T10:00:00Z")))
        .isEqualTo("git/unnamed-1767607200-01234567");
  }
}
