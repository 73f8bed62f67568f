package dev.ccontrol.replay.junit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuilderWordingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          If not, pass --ignore-args 2. | If not, use builder.ignoreArgs("2").
          Pass --tag v1.2 to replay that tape. | Use builder.tag("v1.2") to replay that tape.
          Give each its own --tag, or delete one. | Give each its own builder.tag(...), or delete one.
          Else pass --call-order any. | Else use builder.callOrder(MatchOrder.ANY).
          pass --normalize or --normalize-regex; else | use builder.normalize(...) or builder.normalize(Pattern); else
          Pass --pipes (Launch.withPipes) to replay. | Use Launch.withPipes to replay.
          pass --ignore-files with its name (ReplayBuilder.ignoreFiles). | use builder.ignoreFiles(...) with its name.
          Record again with --record overwrite. | Record again with ccontrol.record=overwrite.
          """)
  void optionsBecomeCalls(String message, String expected) {
    assertThat(BuilderWording.of(message).lines().findFirst()).contains(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "no tape has the launch \"git --tag \\\" --seed 1\".",
        "  received  git --tag x",
        "Move it: ccontrol tapes move --tapes a b c",
        "To record this test: ./gradlew test --tests 'A.b'"
      })
  void theUsersTextAndWholeCommandsStay(String message) {
    assertThat(BuilderWording.of(message)).isEqualTo(message);
  }
}
