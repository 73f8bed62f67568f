package dev.ccontrol.replay.spi.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Does what {@code ProcessBuilder.startPipeline} does, for processes that may have no real pipes.
 */
final class Pipeline {
  private Pipeline() {}

  @FunctionalInterface
  interface Starter {
    /** {@code input} is the output of the stage before, or null for the first. */
    Process start(@Nullable InputStream input) throws IOException;
  }

  record Stage(ProcessBuilder builder, Starter starter) {}

  static List<Process> start(List<Stage> stages) throws IOException {
    int last = stages.size() - 1;
    for (int i = 0; i < last; i++) {
      requirePipe(stages.get(i).builder().redirectOutput(), "redirectOutput", "last");
      requirePipe(stages.get(i + 1).builder().redirectInput(), "redirectInput", "first");
    }
    var processes = new ArrayList<Process>();
    try {
      InputStream input = null;
      for (int i = 0; i <= last; i++) {
        Process process = stages.get(i).starter().start(input);
        processes.add(new PipelineProcess(process, i == 0, i == last));
        input = process.getInputStream();
      }
      return processes;
    } catch (IOException | RuntimeException e) {
      processes.forEach(Process::destroyForcibly);
      throw e;
    }
  }

  private static void requirePipe(Redirect redirect, String method, String exception) {
    if (redirect.type() != Redirect.Type.PIPE) {
      throw new IllegalArgumentException(
          "builder "
              + method
              + "() must be PIPE except for the "
              + exception
              + " builder: "
              + redirect);
    }
  }

  /**
   * Copies a stream to a real process's stdin, on a thread of its own, and returns that process.
   */
  static Process feed(Process process, @Nullable InputStream input) {
    if (input != null) {
      var thread = new Thread(() -> copy(input, process.getOutputStream()), "ccontrol-pipeline");
      thread.setDaemon(true);
      thread.start();
    }
    return process;
  }

  private static void copy(InputStream from, OutputStream to) {
    try (from;
        to) {
      byte[] block = new byte[1 << 16];
      for (int count = from.read(block); count >= 0; count = from.read(block)) {
        to.write(block, 0, count);
        to.flush();
      }
    } catch (IOException ignored) {
      // One side has gone. Closing both streams tells the other, as a real pipe would.
    }
  }
}
