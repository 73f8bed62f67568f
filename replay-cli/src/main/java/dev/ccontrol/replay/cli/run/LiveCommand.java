package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.Preset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that is meant to start the real program, and so can hold it to a policy. */
abstract class LiveCommand extends ProgramCommand {
  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "Run the real program under this policy: its sandbox, environment and budgets.")
  private @Nullable Path policy;

  LiveCommand(Preset preset) {
    super(preset);
  }

  @Override
  final ExitStatus run(Replay replay, Launch launch) {
    return policy == null ? replay.run(launch) : replay.run(launch, replay.loadPolicy(policy));
  }
}
