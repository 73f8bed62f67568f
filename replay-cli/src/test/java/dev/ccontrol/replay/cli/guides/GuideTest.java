package dev.ccontrol.replay.cli.guides;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shows that a page which disagrees with its commands is found out. */
class GuideTest {
  private static final String PAGE =
      """
      Save this as `lists/fruit`:

      ```text
      apple
      pear
      plum
      ```

      ```console
      $ cd lists
      $ cat fruit
      ap…e
      …
      $ echo E_IO: broken >&2; (exit 10)
      E_IO: broken
      $ echo $?
      10
      ```
      """;

  @TempDir Path folder;

  @Test
  void aTruePageAgrees() throws IOException {
    assertThat(follow(PAGE)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "ap…e, or…e, page:11: $ cat fruit",
    "'\n…\n', '\npear\n', page:11: $ cat fruit",
    "'\n…\n', '\n…\nlum\n', page:11: $ cat fruit",
    "'\n…\n', '\n…\nquince\n', page:11: $ cat fruit",
    "cd lists, cd lists; false, page:10: $ cd lists",
    "; (exit 10), '', exited with 0",
    "cd lists, exit, The script ended here"
  })
  void otherOutputOrAnotherStatusDisagrees(String text, String changed, String report)
      throws IOException {
    assertThat(follow(PAGE.replace(text, changed))).first().asString().contains(report);
  }

  private List<String> follow(String page) throws IOException {
    var guide = new Guide("page", page);
    Process bash =
        new ProcessBuilder(
                Prerequisites.program("bash").toString(),
                Files.writeString(folder.resolve("script"), guide.script()).toString())
            .directory(folder.toFile())
            .start();
    return guide.disagreements(new String(bash.getInputStream().readAllBytes(), UTF_8));
  }
}
