package dev.ccontrol.replay.fuzz;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ccontrol.replay.cli.harness.DriverFuzzer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Runs each fuzz target on its seeds, among which are the inputs that once broke it. */
class SeedsTest {
  @TestFactory
  List<DynamicTest> aTapeIsRefusedOrSurvivesWriting() throws Exception {
    return seeds("tape", TapeFuzzer::fuzzerTestOneInput);
  }

  @TestFactory
  List<DynamicTest> aCastIsRefusedOrCanBeSavedAndExported() throws Exception {
    return seeds("cast", CastFuzzer::fuzzerTestOneInput);
  }

  @TestFactory
  List<DynamicTest> outputGivesOneScreenHoweverItIsCut() throws Exception {
    return seeds("escapes", EscapeFuzzer::fuzzerTestOneInput);
  }

  @TestFactory
  List<DynamicTest> requestsAreAnsweredWithoutAnInternalError() throws Exception {
    return seeds("driver", DriverFuzzer::fuzzerTestOneInput);
  }

  private static List<DynamicTest> seeds(String name, ThrowingConsumer<byte[]> target)
      throws Exception {
    try (Stream<Path> files =
        Files.list(Path.of(SeedsTest.class.getResource("/fuzz/" + name).toURI()))) {
      return files
          .sorted()
          .map(file -> dynamicTest(file.toString(), () -> target.accept(Files.readAllBytes(file))))
          .toList();
    }
  }
}
