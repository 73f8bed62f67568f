package dev.ccontrol.replay.shim.internal.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tests that a {@code .bats} file declares, by their descriptions. */
final class BatsFile {
  private static final Pattern TEST =
      Pattern.compile("[ \\t]*@test[ \\t]+(.*[^ \\t])[ \\t]+\\{.*", Pattern.DOTALL);
  private static final Pattern TEST_IN_COMMENT =
      Pattern.compile(
          "(?:.*[ \\t])?([^ \\t()]+)[ \\t]*\\(?\\)?[ \\t]+\\{[ \\t]+#[ \\t]*@test[ \\t]*");

  /** What matches the name of each test's function. */
  private final Map<String, Pattern> tests = new LinkedHashMap<>();

  private final boolean complete;

  private BatsFile(List<String> lines, boolean readable) {
    for (String line : lines) {
      Stream.of(TEST.matcher(line), TEST_IN_COMMENT.matcher(line))
          .filter(Matcher::matches)
          .findFirst()
          .map(found -> found.group(1).replaceAll("^['\"]|['\"]$", ""))
          .ifPresent(description -> tests.put(description, functionOf(description)));
    }
    this.complete =
        readable && lines.stream().noneMatch(line -> line.contains("bats_test_function"));
  }

  static BatsFile read(Path file) {
    try {
      return new BatsFile(new String(Files.readAllBytes(file), UTF_8).lines().toList(), true);
    } catch (IOException e) {
      return new BatsFile(List.of(), false);
    }
  }

  /**
   * bats writes a space as {@code _}, and other punctuation as {@code -} and its code in hex. What
   * it does with a character beyond ASCII depends on the locale and on bash.
   */
  private static Pattern functionOf(String description) {
    var pattern = new StringBuilder("test_");
    for (int c : description.codePoints().toArray()) {
      String text = Character.toString(c);
      if (c >= 0x80) {
        pattern
            .append("(?:")
            .append(Pattern.quote(text))
            .append("|-0*")
            .append(Integer.toHexString(c))
            .append('|');
        pattern
            .append(HexFormat.of().withPrefix("-(?:f+|d[cf])?").formatHex(text.getBytes(UTF_8)))
            .append(')');
      } else if (c == '_') {
        pattern.append(
            "-(?:2d)?5f"); // In a plain description, bats encodes the hyphen of the code again.
      } else {
        pattern.append(c == ' ' ? "_" : Character.isLetterOrDigit(c) ? text : "-%02x".formatted(c));
      }
    }
    return Pattern.compile(pattern.toString());
  }

  /**
   * Returns the description of the test with this {@code BATS_TEST_NAME}, unless the file makes it
   * as it runs.
   */
  Optional<String> describe(String function) {
    return tests.entrySet().stream()
        .filter(test -> test.getValue().matcher(function).matches())
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Returns whether the file certainly has no test with such a description. */
  boolean lacks(Predicate<String> description) {
    return complete && tests.keySet().stream().noneMatch(description);
  }
}
