package dev.ccontrol.replay.cli.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoticesTest {
  @Test
  void aLibraryWithoutALicenceTextIsRefusedUntilOneIsSupplied(
      @TempDir Path repository, @TempDir Path texts) throws IOException {
    Path folder = Files.createDirectories(repository.resolve("org/example/widget/1.2"));
    Files.writeString(
        folder.resolve("widget-1.2.pom"),
        "<project><licenses><license><name>MIT</name></license></licenses></project>");
    Path jar = folder.resolve("widget-1.2.jar");
    new ZipOutputStream(Files.newOutputStream(jar)).close();

    assertThatThrownBy(() -> Notices.of(List.of(jar), repository, texts))
        .hasMessageContainingAll("org.example:widget 1.2 has no licence text", "widget.txt");

    Files.writeString(texts.resolve("widget.txt"), "Copyright Example");
    assertThat(Notices.of(List.of(jar), repository, texts))
        .contains("org.example:widget 1.2\n    MIT\n", "Copyright Example");
  }
}
