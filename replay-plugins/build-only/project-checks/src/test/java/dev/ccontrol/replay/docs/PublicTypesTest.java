package dev.ccontrol.replay.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's list of public types whole. */
class PublicTypesTest {
  private static final Pattern PUBLISHED_SOURCE =
      Pattern.compile(
          "(?!.*/(internal|spi|build-only|example-plugin)/)replay-(?!cli).*/src/main/java/.*\\.java");

  @Test
  void everyPublicTypeIsListed() throws IOException {
    Path root = Prerequisites.projectRoot();
    var types = new ArrayList<String>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file :
          files
              .filter(each -> PUBLISHED_SOURCE.matcher(root.relativize(each).toString()).matches())
              .toList()) {
        if (Files.readString(file).contains("\npublic ")) {
          types.add("`" + file.getFileName().toString().replace(".java", "`"));
        }
      }
    }
    String page = Files.readString(root.resolve("docs/java-api.md"));
    assertThat(types).contains("`Replay`").filteredOn(type -> !page.contains(type)).isEmpty();
  }
}
