package dev.ccontrol.replay.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A whole process to time. Its output goes to a file, so that no reader competes with it. */
record Command(Path folder, Map<String, String> environment, List<String> words, File input) {
  /** A finished process. Its output is there until the next one starts. */
  record Result(double millis, Path output) {
    String text() throws IOException {
      return Files.readString(output);
    }

    /** Returns the number on the first line of the output. */
    double number() throws IOException {
      return Double.parseDouble(text().lines().findFirst().orElseThrow());
    }

    /** Returns the time, having checked that the output holds a text. */
    double millisToPrint(String expected) throws IOException {
      Check.that(text().contains(expected), "the output lacks " + expected);
      return millis;
    }
  }

  Command with(String... more) {
    return new Command(
        folder, environment, Stream.concat(words.stream(), Stream.of(more)).toList(), input);
  }

  Command under(String... wrapper) {
    return new Command(
        folder, environment, Stream.concat(Stream.of(wrapper), words.stream()).toList(), input);
  }

  Command withEnv(String name, String value) {
    var changed = new HashMap<>(environment);
    changed.put(name, value);
    return new Command(folder, changed, words, input);
  }

  Command in(Path other) {
    return new Command(other, environment, words, input);
  }

  Command reading(Path file) {
    return new Command(folder, environment, words, file.toFile());
  }

  /** Returns whether this starts and exits with 0, as a probe for a peer does. */
  boolean works() throws InterruptedException {
    try {
      run();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Runs it, and throws unless it exits with 0. */
  Result run() throws IOException, InterruptedException {
    Path output = folder.resolve("stdout");
    Path errors = folder.resolve("stderr");
    Files.deleteIfExists(output);
    var builder =
        new ProcessBuilder(words)
            .directory(folder.toFile())
            .redirectInput(input)
            .redirectOutput(output.toFile())
            .redirectError(errors.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    long start = System.nanoTime();
    int status = builder.start().waitFor();
    double millis = (System.nanoTime() - start) / 1e6;
    if (status != 0) {
      throw new IOException(words + " exited with " + status + ": " + Files.readString(errors));
    }
    return new Result(millis, output);
  }
}
