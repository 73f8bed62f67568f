package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.stub.LoggedCall;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code with --calls}. It is opened before the run, so that a bad path costs no run.
 * It is written on closing, when all the secrets to mask are known.
 */
final class CallLogFile implements AutoCloseable {
  private final @Nullable Path path;
  private final @Nullable Writer writer;
  private Supplier<List<LoggedCall>> calls = List::of;

  /** Without a path, nothing is written. */
  CallLogFile(@Nullable Path path) {
    this.path = path;
    try {
      this.writer = path == null ? null : Files.newBufferedWriter(path);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void follow(Supplier<List<LoggedCall>> log) {
    calls = log;
  }

  @Override
  public void close() {
    if (writer == null) {
      return;
    }
    try (writer) {
      for (LoggedCall call : calls.get()) {
        writer.write(call.toJson() + "\n");
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private ReplayException failure(IOException cause) {
    return FileErrors.cannot("write the call log " + path, cause);
  }
}
