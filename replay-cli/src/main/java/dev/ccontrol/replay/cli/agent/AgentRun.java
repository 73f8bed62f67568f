package dev.ccontrol.replay.cli.agent;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.run.ScopeName;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.agent.JvmInterception;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One JVM's run under the agent: a scope that opens before {@code main} and is saved at the exit.
 */
public final class AgentRun {
  /** The application may replace {@code System.err}, or close its logging before we report. */
  private static final PrintStream ERR = System.err;

  private AgentRun() {}

  /** Begins the run, or ends the JVM with the error's exit code. */
  public static void start(String text, Instrumentation jvm) {
    try {
      var options = new AgentOptions(text);
      Replay replay =
          options
              .builder()
              .scope(scopeOf(options))
              .log(event -> say(event.event() + ": " + event.message()))
              .build();
      Runnable finish = JvmInterception.begin(jvm, replay, options.programs());
      Runtime.getRuntime().addShutdownHook(new Thread(() -> end(replay, finish), "ccontrol-save"));
    } catch (ReplayException e) {
      // An exception from an agent would make the JVM abort with a crash report.
      ERR.println(e.getMessage());
      Runtime.getRuntime().halt(e.exitCode());
    }
  }

  private static String scopeOf(AgentOptions options) {
    return options
        .scope()
        .or(
            () ->
                Optional.ofNullable(System.getenv("CCONTROL_SCOPE"))
                    .filter(name -> !name.isEmpty()))
        .orElseGet(
            () -> {
              // This is the main class or the jar, and then the arguments.
              List<String> words =
                  List.of(System.getProperty("sun.java.command", "java").split(" ", -1));
              return ScopeName.of(
                  Launch.of(words.get(0), words.subList(1, words.size())),
                  Path.of("").toAbsolutePath(),
                  options.builder());
            });
  }

  private static void end(Replay replay, Runnable finish) {
    try (replay) {
      finish.run();
    } catch (ReplayException e) {
      ERR.println(e.getMessage());
    }
    List<ReplayException> failures = replay.failures();
    if (!failures.isEmpty()) {
      say(
          (failures.size() == 1 ? "a call" : failures.size() + " calls")
              + " of this run had no answer, and no tape was written or changed");
      ERR.println(failures.get(0).getMessage());
    }
  }

  private static void say(String message) {
    ERR.println("ccontrol: " + message);
  }
}
