package dev.ccontrol.replay.shim.internal.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads what the plugin in one pytest process has written. {@code ccontrol_pytest.py} lists the
 * events.
 */
final class PytestEvents {
  private final Path file;
  private long offset;

  PytestEvents(Path file) {
    this.file = file;
  }

  /** Returns the fields of each whole line that has been added since the last call. */
  List<List<String>> readNew() {
    if (file.toFile().length() == offset) {
      return List.of();
    }
    byte[] added;
    try (var events = new RandomAccessFile(file.toFile(), "r")) {
      added = new byte[Math.toIntExact(events.length() - offset)];
      events.seek(offset);
      events.readFully(added);
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_IO, "cannot read which test pytest runs from " + file + ": " + e, e);
    }
    String text = new String(added, StandardCharsets.US_ASCII);
    String whole = text.substring(0, text.lastIndexOf('\n') + 1);
    offset += whole.length();
    return whole
        .lines()
        .map(
            line ->
                Stream.of(line.split(" ", -1))
                    .map(field -> URLDecoder.decode(field, UTF_8))
                    .toList())
        .toList();
  }
}
