package dev.ccontrol.replay.internal.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegexTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
      ^\\d+$ → ٤٢ → true
      ^\\w+$ → naïve_名 → true
      ^[^\\W\\d]+$ → é → true
      ^[^\\W\\d]+$ → é4 → false
      a\\sb → a\u00a0b → true
      (?i)^[\\s\\S]+$ → 🫠 ж → true
      (?i)ÉTÉ → été → true
      \\bcafé\\b → un café noir → true
      \\bcaf\\b → un café noir → false
      f\\Bé → café → true
      ^é\\b.*\\b😀?x$ → é y x → true
      (?P<n>[[:alpha:]]+)-(?<m>\\d{2}) → ab-12 → true
      \\u00e9\\u{e9}\\xe9 → ééé → true
      []a-]+$ → ]-a → true
      \\$ \\[1\\] → $ [1] → true
      (?i)[\\x{80}-\\x{10ffff}]\\x{1c80} → ж → false
      """)
  void classesAndBoundariesKnowUnicode(String pattern, String text, boolean found) {
    assertThat(Regex.of(pattern).isFoundIn(text)).isEqualTo(found);
  }

  @Test
  void onlyALineFeedEndsALineAndDollarMeansTheVeryEnd() {
    assertThat(Regex.of("a$").isFoundIn("a\n")).isFalse();
    assertThat(Regex.of("(?m)a$").isFoundIn("a\nb")).isTrue();
    assertThat(Regex.of("(?m)a$").isFoundIn("a\rb")).isFalse();
    assertThat(Regex.of("(?m)^\\bé$").isFoundIn("x\né\ny")).isTrue();
    assertThat(Regex.of("é\\b.y").isFoundIn("é\ny")).isFalse();
  }

  @Test
  void aPatternThatBacktrackingCouldNeverFinishIsSearched() {
    assertThat(Regex.of("(a+)+b").isFoundIn("a".repeat(20_000))).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
      a(?=b) → look-around
      (a)\\1 → back-references
      [a → never closed
      (a → missing closing )
      [a&&b] → operators
      ((a{100}){100}){100} → repetitions
      """)
  void anUnusablePatternIsRefusedWithItsCause(String pattern, String cause) {
    assertThatThrownBy(() -> Regex.of(pattern))
        .hasMessageStartingWith("E_PROTOCOL")
        .hasMessageContaining(cause);
  }

  @Test
  void aPatternHasAtMostAThousandBytes() {
    assertThat(Regex.of("é".repeat(500)).isFoundIn("e")).isFalse();
    assertThatThrownBy(() -> Regex.of("é".repeat(501))).hasMessageContaining("1000 bytes");
  }

  @Test
  void replacementsExpandGroupsAndLeaveBackslashesAlone() {
    assertThat(Regex.of("(?P<n>\\d+)(x)?").replaceAll("a1 b22", "<$1|$n|${n}0|$2$9$nope|$$\\n>"))
        .isEqualTo("a<1|1|10||$\\n> b<22|22|220||$\\n>");
    assertThat(Regex.of("\\b(\\w)\\w*").replaceAll("été 😀 là", "$1.")).isEqualTo("é. 😀 l.");
    assertThat(Regex.of("a*").replaceAll("baac", "-")).isEqualTo("-b-c-");
  }
}
