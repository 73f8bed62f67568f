package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.shim.Shims;
import dev.ccontrol.replay.spi.Inheritance;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the command of {@code ccontrol with} on this process's own streams. Until this is closed,
 * signals are passed to the command instead of ending ccontrol, because the command must not
 * outlive its shims.
 */
final class CommandProcess implements Console.Events, AutoCloseable {
  private final Launch command;
  private final Map<String, String> environment;
  private final Optional<Inheritance> inheritance;
  private final Console.Attachment signals;
  private @Nullable Process process;
  private @Nullable Signal interruption;
  private @Nullable Shims finishing;

  CommandProcess(Launch command, Map<String, String> environment, Console console) {
    this.command = command;
    this.environment = environment;
    this.inheritance =
        console instanceof Inheritance.Source source ? source.inheritance() : Optional.empty();
    this.signals = console.attach(false, this);
  }

  /**
   * Runs the command, and then waits for the calls that it left running. A signal during that wait
   * kills those calls, and is returned as the status.
   */
  ExitStatus run(Shims shims, Consumer<String> notices) throws InterruptedException {
    ExitStatus status = runCommand(shims);
    synchronized (this) {
      if (interruption != null) {
        shims.abort();
        return status;
      }
      finishing = shims;
    }
    shims.finish(notices);
    synchronized (this) {
      return interruption == null ? status : ExitStatus.killedBy(interruption);
    }
  }

  /** The command counts as killed by a signal only if this process got that signal too. */
  private ExitStatus runCommand(Shims shims) throws InterruptedException {
    Process started;
    synchronized (this) {
      if (interruption != null) {
        return ExitStatus.killedBy(interruption);
      }
      started = start(shims);
      process = started;
    }
    int code = started.waitFor();
    synchronized (this) {
      return interruption != null && code == 128 + interruption.number()
          ? ExitStatus.killedBy(interruption)
          : ExitStatus.exited(code);
    }
  }

  /** Java reports death by signal n and {@code exit 128+n} alike, so neither counts as complete. */
  synchronized Optional<String> whyIncomplete(ExitStatus status) {
    if (interruption != null) {
      return Optional.of("the run was interrupted by SIG" + interruption);
    }
    return Signal.withNumber(status.code() - 128)
        .map(
            signal ->
                command.programName()
                    + " ended with "
                    + status.code()
                    + ", as if killed by a signal");
  }

  private Process start(Shims shims) {
    var builder = new ProcessBuilder(command.program()).inheritIO();
    builder.command().addAll(command.args());
    // Only changed variables are set, so that the others keep bytes that Java cannot decode.
    Map<String, String> inherited = builder.environment();
    Map<String, String> own = new HashMap<>(inherited);
    inherited.keySet().removeIf(name -> !environment.containsKey(name));
    environment.forEach(
        (name, value) -> {
          if (!value.equals(own.get(name))) {
            inherited.put(name, value);
          }
        });
    shims.apply(builder);
    Launch exact =
        command.withCommand(builder.command().get(0), command.args()).withEnv(shims.environment());
    try {
      Optional<Process> inheriting = inheritance.flatMap(caller -> caller.startUnrecorded(exact));
      return shims.adopt(inheriting.isPresent() ? inheriting.get() : builder.start());
    } catch (IOException e) {
      throw notStarted(e);
    }
  }

  private ReplayException notStarted(IOException failure) {
    String reason =
        String.valueOf(Objects.requireNonNullElse(failure.getCause(), failure).getMessage());
    String program = command.program();
    if (!reason.matches("(?s).*error[=:] ?2\\b.*")) {
      return LaunchException.notExecutable(
          "cannot run "
              + program
              + " ("
              + reason
              + "); name a program, and allow it with chmod +x");
    }
    if (!program.contains("/")) {
      return LaunchException.notFound(
          program + " was not found on PATH; install it or give its path, such as ./" + program);
    }
    return LaunchException.notFound(
        Files.exists(Path.of(program))
            ? "the interpreter on the first line of "
                + program
                + " was not found; install it, or save the file with LF line ends"
            : "there is no program " + program + "; check the path");
  }

  @Override
  public synchronized void signalled(Signal signal) {
    interruption = signal;
    if (finishing != null) {
      finishing.abort();
    }
    // A terminal sends Ctrl-C to the command itself.
    if (process == null || !process.isAlive() || (signal == Signal.INT && hasTerminal())) {
      return;
    }
    try {
      new ProcessBuilder("/bin/sh", "-c", "kill -s " + signal + " " + process.pid())
          .redirectError(Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      process.destroy();
    }
  }

  private static boolean hasTerminal() {
    try {
      new FileInputStream("/dev/tty").close();
      return true;
    } catch (IOException none) {
      return false;
    }
  }

  @Override
  public void resized(TerminalSize size) {}

  @Override
  public void close() {
    signals.close();
  }
}
