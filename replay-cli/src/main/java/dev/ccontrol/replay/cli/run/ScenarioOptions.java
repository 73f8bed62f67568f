package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.cli.harness.PolicyFlags;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunSpec;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The options with which {@code rec} also writes a scenario. */
final class ScenarioOptions extends OptionGroup {
  private static final String TITLE = "Writing a scenario";

  private final Arg<Path> file =
      option(
          "--scenario",
          "FILE",
          Path.class,
          "Also write what you do as a scenario for 'ccontrol run': YAML if it is named so, else JSON. The program runs as it will there, in the sandbox, which the options below widen.");
  private final Arg<Boolean> overwrite = flag("--overwrite", "Let that file exist already.");
  private final PolicyFlags flags = include(new PolicyFlags(TITLE, false));

  ScenarioOptions() {
    super(TITLE);
  }

  /** Returns whether a scenario is to be written, and refuses the other options if not. */
  boolean asked() {
    if (!file.given() && firstGiven() != null) {
      throw misuse(firstGiven() + " goes only with --scenario");
    }
    return file.given();
  }

  ExitStatus record(Replay replay, Launch launch, @Nullable Policy given) {
    TerminalSize size = launch.terminal();
    if (size == null) {
      throw misuse("--scenario needs a terminal on stdin and stdout, and cannot go with --pipes");
    }
    Policy.Builder policy = flags.applyTo(given == null ? Policy.DEFAULT : given).toBuilder();
    launch.env().forEach(policy::setEnv);
    var run = new RunSpec(launch.program(), launch.args(), launch.cwd(), size, policy.build());
    return replay.recordScenario(run, file.value(), overwrite.value());
  }
}
