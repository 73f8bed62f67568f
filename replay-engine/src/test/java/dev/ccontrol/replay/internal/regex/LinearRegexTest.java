package dev.ccontrol.replay.internal.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinearRegexTest {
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
      \\bcaf\\b → │caf│ → true
      \\bcaf\\b → cafe → false
      \\bcafé\\b → un café noir → true
      \\bcaf\\b → un café noir → false
      f\\Bé → café → true
      ^é\\b.*\\b😀?x$ → é y x → true
      \\<été\\> → un été → true
      \\<té → été → false
      (?i)\\A(?P<id>É|x{2})\\b[^a]\\z → é𐀀 → false
      (?i)\\A(?P<id>É|x{2})\\b[^a]\\z → é🐀 → true
      (?i)[\\x{80}-\\x{10ffff}]\\x{1c80} → ж → false
      (?i)[\\x{80}-\\x{10ffff}]\\x{1c80} → жᲀ → true
      (?:^|\\W)café(?:\\W|$) → un café noir → true
      ^[\\w-.]+$ → é-. → true
      ^[\\s-\\d]+$ → -٤ → true
      ^[^]\\d]$ → ] → false
      ^\\\\d\\p{Greek}{2,}$ → \\dαβγ → true
      (?P<n>[[:alpha:]]+)-(?<m>\\d{2}) → ab-12 → true
      \\u00e9\\u{e9}\\xe9 → ééé → true
      []a-]+$ → ]-a → true
      \\$ \\[1\\] → $ [1] → true
      [\\x{80}-\\x{10ffff}]\\x{1c80} → ж → false
      """)
  void classesAndBoundariesKnowUnicode(String pattern, String text, boolean found) {
    assertThat(LinearRegex.of(pattern).isFoundIn(text)).isEqualTo(found);
  }

  @Test
  void onlyALineFeedEndsALineAndDollarMeansTheVeryEnd() {
    assertThat(LinearRegex.of("a$").isFoundIn("a\n")).isFalse();
    assertThat(LinearRegex.of("(?m)a$").isFoundIn("a\nb")).isTrue();
    assertThat(LinearRegex.of("(?m)a$").isFoundIn("a\rb")).isFalse();
    assertThat(LinearRegex.of("(?m)^\\bé$").isFoundIn("x\né\ny")).isTrue();
    assertThat(LinearRegex.of("é\\b.y").isFoundIn("é\ny")).isFalse();
  }

  @Test
  void aPatternThatBacktrackingCouldNeverFinishIsSearched() {
    assertThat(LinearRegex.of("(a+)+b").isFoundIn("a".repeat(20_000))).isFalse();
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
      [a[bc]] → nested
      [a-z--b] → operators
      (?<!a)b → look-around
      (?x)a b → unsupported
      \\12 → octal
      \\b{start}a → not supported
      \\Qa.\\E → not supported
      (?i:[a-\\u1c81]) → U+1C80
      ((a{100}){100}){100} → repetitions
      """)
  void anUnusablePatternIsRefusedWithItsCause(String pattern, String cause) {
    assertThatThrownBy(() -> LinearRegex.of(pattern))
        .hasMessageStartingWith("E_PROTOCOL")
        .hasMessageContaining(cause);
  }

  @Test
  void anEmptyMatchLiesOnlyBetweenCharacters() {
    assertThat(LinearRegex.of("\\b").replaceAll("été 🐀\uffff 𐀀\n", "|"))
        .isEqualTo("|été| 🐀\uffff |𐀀|\n");
    assertThat(LinearRegex.of("\\B").replaceAll("é𐀀 🐀", "|")).isEqualTo("é|𐀀 |🐀|");
  }

  @Test
  void aPatternHasAtMostAThousandBytes() {
    assertThat(LinearRegex.of("é".repeat(500)).isFoundIn("e")).isFalse();
    assertThatThrownBy(() -> LinearRegex.of("é".repeat(501))).hasMessageContaining("1000 bytes");
  }

  @Test
  void replacementsExpandGroupsAndLeaveBackslashesAlone() {
    assertThat(
            LinearRegex.of("(?P<n>\\d+)(x)?").replaceAll("a1 b22", "<$1|$n|${n}0|$2$9$nope|$$\\n>"))
        .isEqualTo("a<1|1|10||$\\n> b<22|22|220||$\\n>");
    assertThat(LinearRegex.of("\\b(\\w)\\w*").replaceAll("été 😀 là", "$1.")).isEqualTo("é. 😀 l.");
    assertThat(LinearRegex.of("a*").replaceAll("baac", "-")).isEqualTo("-b-c-");
  }
}
