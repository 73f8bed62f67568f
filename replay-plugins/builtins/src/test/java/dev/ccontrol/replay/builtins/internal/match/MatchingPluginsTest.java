package dev.ccontrol.replay.builtins.internal.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.match.MatchResult;
import dev.ccontrol.replay.match.Normalizer;
import dev.ccontrol.replay.match.StdinMatcher;
import dev.ccontrol.replay.plugin.Plugin;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchingPluginsTest {
  private static <T extends Plugin> T named(Class<T> type, String name) {
    T plugin =
        ServiceLoader.load(type).stream()
            .map(ServiceLoader.Provider::get)
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    assertThat(plugin.enabledByDefault()).isFalse();
    return plugin;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "escapes|a\u001b[1mb\u001b]0;title\u0007c\u001b(Bd|abcd",
        "whitespace|' a \t b \r\n c '|'a b\nc'",
        "timestamps|at 2026-01-05T10:00:00.5+01:00, 9:15:02 and 1767607200|at <time>, <time> and <time>",
        "timestamps|Mon Jan  5 10:00:00 UTC 2026; Mon, 05 Jan 2026 10:00:00 GMT|<time>; <time>",
        "timestamps|v1.2.3 port 8080 ratio 1:2|v1.2.3 port 8080 ratio 1:2",
        "pids|pid=12 PID 345 sshd[67]: a[1] rapid 5|pid=<pid> PID <pid> sshd[<pid>]: a[1] rapid 5",
        "uuids|id 123e4567-e89b-12d3-a456-426614174000.|id <uuid>.",
        "hex-ids|3f76cd2 defaced 1234567 abc12|<id> defaced 1234567 abc12",
        "addresses|at 0x7f3a2c001d90, mask 0xff|at <address>, mask 0xff"
      })
  void normalizersRemoveOnlyWhatVaries(String name, String text, String normal) {
    assertThat(named(Normalizer.class, name).normalize(text)).isEqualTo(normal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "whitespace|a b|' a \t b '|true",
        "whitespace|a b|ab|false",
        "regex|get \\d+|get 42|true",
        "regex|get \\d+|get 42 now|false",
        "regex|count(*|count(*)|false",
        "json|{\"a\":1,\"b\":[\"A\",null]}|{ \"b\": [\"\\u0041\", null], \"a\": 1.0 }|true",
        "json|[1,2]|[2,1]|false",
        "json|\"true\"|true|false",
        "json|9007199254740993|9007199254740992|false",
        "json|{\"a\":1}|{\"a\":2,\"a\":1}|false",
        "json|[1]|[1,]|false",
        "json|[1]|[1] x|false"
      })
  void matchersAcceptOrGiveAReason(String name, String recorded, String received, boolean matches) {
    MatchResult result = named(StdinMatcher.class, name).match(recorded, received, null);
    assertThat(result.matches()).isEqualTo(matches);
    assertThat(result.reason().isEmpty()).isEqualTo(matches);
  }

  @Test
  void endlesslyNestedJsonIsAMismatch() {
    assertThat(new JsonMatcher().match("[]", "[".repeat(100_000), null).reason())
        .isEqualTo("the input is not JSON");
  }
}
