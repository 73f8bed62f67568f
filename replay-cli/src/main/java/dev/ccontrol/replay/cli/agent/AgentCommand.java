package dev.ccontrol.replay.cli.agent;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.options.ReplayOptions;
import dev.ccontrol.replay.cli.run.ScopeName;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.spi.ScopeOwner;
import dev.ccontrol.replay.spi.agent.JvmInterception;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;

/**
 * One JVM's run under the agent: a scope that opens before {@code main} and is saved at the exit.
 */
@Command(header = "Put this JVM's starts of some programs on tapes.")
public final class AgentCommand extends CliCommand {
  private final Arg<List<String>> programs =
      repeated("--programs", "NAME", String.class, "The programs to intercept.")
          .splitAtCommas()
          .required();
  private final Arg<String> scope =
      option("--scope", "NAME", String.class, "The name of this run's set of tapes.");

  /** Declares the options. */
  public AgentCommand() {
    option("--call-order", "ORDER", MatchOrder.class, "sequence (the default) or any.")
        .passedToBuilder();
    flag("--require-all-calls", "Fail if recorded calls are left unmade.").passedToBuilder();
    include(new ReplayOptions());
  }

  @Override
  protected int run() {
    Replay replay = builder().scope(scopeName()).build().ownedBy(new Advice());
    JvmInterception.begin(replay, programs.value(), err()::println);
    return 0;
  }

  private String scopeName() {
    String named =
        scope.given() ? scope.value() : System.getenv().getOrDefault("CCONTROL_SCOPE", "");
    if (scope.given() || !named.isEmpty()) {
      return named;
    }
    // This is the main class or the jar, and then the arguments.
    List<String> words = List.of(System.getProperty("sun.java.command", "java").split(" ", -1));
    try (Replay secrets = builder().logLevel(LogLevel.SILENT).summary(false).build()) {
      return ScopeName.of(
          Launch.of(words.get(0), words.subList(1, words.size())),
          Path.of("").toAbsolutePath(),
          secrets);
    }
  }

  @Override
  protected boolean report(ReplayException failure, List<String> args) {
    err()
        .println(
            String.valueOf(failure.getMessage())
                .replaceFirst("(?s)\\s*[^.\n]*ccontrol agent --help.*", ""));
    if (failure.code() == ErrorCode.E_CLI_INVALID_ARG) {
      err()
          .println(
              "Write -javaagent:ccontrol-agent.jar=programs=NAME[,NAME...][,OPTION=VALUE...], with options of `ccontrol with`.");
    }
    return true;
  }

  private static final class Advice implements ScopeOwner {
    @Override
    public String howToRecord() {
      return "To record this run again, set CCONTROL_RECORD=overwrite. Other options go after the agent's, as in programs=git,call-order=any.";
    }
  }
}
