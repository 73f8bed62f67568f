package dev.ccontrol.replay.spi.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.RecordMode;
import java.nio.file.Files;
import java.nio.file.Path;

/** A shell script named {@code tool}, which exists only while it is recorded. */
final class InterceptedTool {
  @FunctionalInterface
  interface Use {
    void run(String tool) throws Exception;
  }

  private final Path folder;

  InterceptedTool(Path folder) {
    this.folder = folder;
  }

  Replay replay(RecordMode mode) {
    return Replay.builder()
        .tapes(folder.resolve("tapes"))
        .record(mode)
        .logLevel(LogLevel.SILENT)
        .scope("test")
        .build();
  }

  /** Runs the same code for real, while recording, and from the tapes with the script gone. */
  void behavesAlike(String script, Use use) throws Exception {
    Path tool = Files.writeString(folder.resolve("tool"), "#!/bin/sh\n" + script + "\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    use.run(tool.toString());
    intercepted(RecordMode.NEW, "tool", name -> use.run(tool.toString()));
    Files.delete(tool);
    intercepted(RecordMode.DISABLED, "tool", name -> use.run(tool.toString()));
  }

  void intercepted(RecordMode mode, String program, Use use) throws Exception {
    Replay replay = replay(mode);
    try (replay;
        var taped = replay.intercept(program)) {
      use.run(program);
    }
    assertThat(replay.failures()).isEmpty();
  }

  static String output(Process process) throws Exception {
    String text = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return text;
  }

  static String output(String... command) throws Exception {
    return output(new ProcessBuilder(command).redirectErrorStream(true).start());
  }
}
