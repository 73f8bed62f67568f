package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ccontrol.replay.junit.UseTapes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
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
import org.zeroturnaround.exec.InvalidExitValueException;
import org.zeroturnaround.exec.ProcessExecutor;

/** Three libraries that run programs, unmodified, each with stdin, a failing exit and a timeout. */
@UseTapes(programs = "deployer")
class ExecLibrariesTest {
  private final InputStream hello = new ByteArrayInputStream("hello\n".getBytes(UTF_8));

  @Test
  void commonsExec() throws Exception {
    var output = new ByteArrayOutputStream();
    DefaultExecutor executor = DefaultExecutor.builder().get();
    executor.setStreamHandler(new PumpStreamHandler(output, output, hello));
    assertEquals(0, executor.execute(CommandLine.parse("deployer shout")));

    executor.setStreamHandler(new PumpStreamHandler(output));
    var failure =
        assertThrows(
            ExecuteException.class, () -> executor.execute(CommandLine.parse("deployer fail")));
    assertEquals(3, failure.getExitValue());
    assertEquals("HELLO\nunknown command\n", output.toString(UTF_8));

    ExecuteWatchdog watchdog = ExecuteWatchdog.builder().setTimeout(Duration.ofMillis(700)).get();
    executor.setWatchdog(watchdog);
    var killed =
        assertThrows(
            ExecuteException.class, () -> executor.execute(CommandLine.parse("deployer hang")));
    assertEquals(143, killed.getExitValue());
    assertTrue(watchdog.killedProcess());
  }

  @Test
  void ztExec() throws Exception {
    var shout = new ProcessExecutor("deployer", "shout").redirectInput(hello).readOutput(true);
    assertEquals("HELLO\n", shout.execute().outputUTF8());

    var fail = new ProcessExecutor("deployer", "fail").readOutput(true).exitValueNormal();
    var failure = assertThrows(InvalidExitValueException.class, fail::execute);
    assertEquals(3, failure.getExitValue());
    assertEquals("unknown command\n", failure.getResult().outputUTF8());

    var hang = new ProcessExecutor("deployer", "hang").timeout(700, TimeUnit.MILLISECONDS);
    assertThrows(TimeoutException.class, hang::execute);
  }

  @Test
  void plexusUtils() throws Exception {
    var output = new CommandLineUtils.StringStreamConsumer();
    assertEquals(0, CommandLineUtils.executeCommandLine(plexus("shout"), hello, output, output));

    assertEquals(3, CommandLineUtils.executeCommandLine(plexus("fail"), output, output));
    assertEquals("HELLO\nunknown command\n", output.getOutput());

    assertThrows(
        CommandLineTimeOutException.class,
        () -> CommandLineUtils.executeCommandLine(plexus("hang"), output, output, 1));
  }

  private static Commandline plexus(String argument) {
    var command = new Commandline();
    command.setExecutable("deployer");
    command.createArg().setValue(argument);
    return command;
  }
}
