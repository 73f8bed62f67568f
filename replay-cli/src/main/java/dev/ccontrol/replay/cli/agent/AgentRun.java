package dev.ccontrol.replay.cli.agent;

import dev.ccontrol.replay.cli.command.CommandGroup;
import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.spi.agent.JvmInterception;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;

/** Runs {@link AgentCommand} on the text after {@code -javaagent:ccontrol-agent.jar=}. */
public final class AgentRun extends CommandGroup {
  private static final String GUICE_BYTECODE = "guice_bytecode_gen_option";

  private AgentRun() {
    add("agent", AgentCommand.class);
  }

  /** Begins to intercept, or ends the JVM with the error's exit code. */
  public static void start(String options, Instrumentation jvm) {
    JvmInterception.use(jvm);
    var words = new ArrayList<>(List.of("agent"));
    // A comma begins another option only if a name and "=" follow, so values may be lists.
    for (String option : options.split(",(?=[a-z-]+=)", -1)) {
      words.add(option.startsWith("--") ? option : "--" + option);
    }
    // The application may replace System.err, or close it before we have reported.
    var err = new FileOutputStream(FileDescriptor.err);
    // Guice's generated classes are slow to make, and make Java 24 warn. Ours reads this setting
    // now,
    // and the application's own Guice must not see it.
    String applications = System.setProperty(GUICE_BYTECODE, "DISABLED");
    int status = new Dispatcher(new AgentRun(), new Streams(err, err)).run(words);
    System.getProperties().compute(GUICE_BYTECODE, (name, ours) -> applications);
    if (status != 0) {
      // An exception from an agent would make the JVM abort with a crash report.
      System.exit(status);
    }
  }
}
