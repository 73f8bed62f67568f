package dev.ccontrol.replay.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.match.StdinMatcher;
import java.util.ServiceLoader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlKeywordMatcherTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "select a from t where b = '$1';|SELECT a From t WHERE b = '$1';|true",
        "select a from t;|select A from t;|false",
        "select 'from';|select 'FROM';|false",
        "echo select|echo SELECT|false"
      })
  void onlyTheCaseOfKeywordsMayDiffer(String recorded, String received, boolean matches) {
    StdinMatcher matcher = ServiceLoader.load(StdinMatcher.class).findFirst().orElseThrow();
    assertThat(matcher.match(recorded, received, null).matches()).isEqualTo(matches);
  }
}
