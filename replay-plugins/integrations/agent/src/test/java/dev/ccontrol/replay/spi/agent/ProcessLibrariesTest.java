package dev.ccontrol.replay.spi.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteException;
import org.apache.commons.exec.ExecuteWatchdog;
import org.apache.commons.exec.PumpStreamHandler;
import org.codehaus.plexus.util.cli.CommandLineTimeOutException;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.codehaus.plexus.util.cli.Commandline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.zeroturnaround.exec.InvalidExitValueException;
import org.zeroturnaround.exec.ProcessExecutor;

/** Three libraries that run programs, unmodified, each with stdin, a failing exit and a timeout. */
class ProcessLibrariesTest {
  private static final String SCRIPT =
      "case $1 in shout) tr a-z A-Z ;; fail) echo broken >&2; exit 3 ;; hang) exec sleep 1000 ;; esac";

  @TempDir Path temporary;

  private static InputStream hello() {
    return new ByteArrayInputStream("hello\n".getBytes(UTF_8));
  }

  @Test
  void commonsExec() throws Exception {
    new InterceptedTool(temporary)
        .behavesAlike(
            SCRIPT,
            tool -> {
              var output = new ByteArrayOutputStream();
              DefaultExecutor executor = DefaultExecutor.builder().get();
              executor.setStreamHandler(new PumpStreamHandler(output, output, hello()));
              assertThat(executor.execute(new CommandLine(tool).addArgument("shout"))).isZero();
              executor.setStreamHandler(new PumpStreamHandler(output));
              assertThatThrownBy(() -> executor.execute(new CommandLine(tool).addArgument("fail")))
                  .isInstanceOfSatisfying(
                      ExecuteException.class, e -> assertThat(e.getExitValue()).isEqualTo(3));
              assertThat(output.toString(UTF_8)).isEqualTo("HELLO\nbroken\n");

              ExecuteWatchdog watchdog =
                  ExecuteWatchdog.builder().setTimeout(Duration.ofMillis(200)).get();
              executor.setWatchdog(watchdog);
              assertThatThrownBy(() -> executor.execute(new CommandLine(tool).addArgument("hang")))
                  .isInstanceOfSatisfying(
                      ExecuteException.class, e -> assertThat(e.getExitValue()).isEqualTo(143));
              assertThat(watchdog.killedProcess()).isTrue();
            });
  }

  @Test
  void ztExec() throws Exception {
    new InterceptedTool(temporary)
        .behavesAlike(
            SCRIPT,
            tool -> {
              assertThat(
                      new ProcessExecutor(tool, "shout")
                          .redirectInput(hello())
                          .readOutput(true)
                          .execute()
                          .outputUTF8())
                  .isEqualTo("HELLO\n");
              assertThatThrownBy(
                      () ->
                          new ProcessExecutor(tool, "fail")
                              .readOutput(true)
                              .exitValueNormal()
                              .execute())
                  .isInstanceOfSatisfying(
                      InvalidExitValueException.class,
                      e -> assertThat(e.getExitValue()).isEqualTo(3))
                  .hasMessageContaining("broken");
              assertThatThrownBy(
                      () ->
                          new ProcessExecutor(tool, "hang")
                              .timeout(200, TimeUnit.MILLISECONDS)
                              .execute())
                  .isInstanceOf(TimeoutException.class);
            });
  }

  @Test
  void plexusUtils() throws Exception {
    new InterceptedTool(temporary)
        .behavesAlike(
            SCRIPT,
            tool -> {
              var output = new CommandLineUtils.StringStreamConsumer();
              assertThat(
                      CommandLineUtils.executeCommandLine(
                          plexus(tool, "shout"), hello(), output, output))
                  .isZero();
              assertThat(CommandLineUtils.executeCommandLine(plexus(tool, "fail"), output, output))
                  .isEqualTo(3);
              assertThat(output.getOutput()).isEqualTo("HELLO\nbroken\n");
              assertThatThrownBy(
                      () ->
                          CommandLineUtils.executeCommandLine(
                              plexus(tool, "hang"), output, output, 1))
                  .isInstanceOf(CommandLineTimeOutException.class);
            });
  }

  private Commandline plexus(String tool, String argument) {
    var command = new Commandline();
    command.setExecutable(tool);
    command.setWorkingDirectory(temporary.toFile());
    command.createArg().setValue(argument);
    return command;
  }
}
