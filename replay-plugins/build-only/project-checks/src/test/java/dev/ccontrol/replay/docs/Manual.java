package dev.ccontrol.replay.docs;

import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the pages of the manual. */
final class Manual {
  private Manual() {}

  /** Returns the Markdown files at the top of the project and in {@code docs}, at any depth. */
  static List<Path> pages() throws IOException {
    Path root = Prerequisites.projectRoot();
    try (Stream<Path> top = Files.list(root);
        Stream<Path> docs = Files.walk(root.resolve("docs"))) {
      return Stream.concat(top, docs).filter(p -> p.toString().endsWith(".md")).sorted().toList();
    }
  }
}
