package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.options.ReplayOptions;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.policy.Policy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** Runs one program, live or replayed, on our own streams, and exits with its status. */
public abstract class ProgramCommand extends CliCommand {
  private final LaunchOptions launchOptions = include(new LaunchOptions());
  private final ReplayOptions options = include(new ReplayOptions());

  private final Preset preset;
  private final @Nullable Arg<Path> policy;

  private ProgramCommand(Preset preset) {
    this.preset = preset;
    // A policy confines the real program, which play is not meant to start.
    this.policy =
        preset == Preset.PLAY
            ? null
            : option(
                "--policy",
                "FILE",
                Path.class,
                "Run the real program under this policy: its sandbox, environment and budgets.");
  }

  @Override
  protected final int run() {
    ExitStatus status;
    try (Replay replay = builder().preset(preset).build()) {
      Launch asTheConsole = replay.consoleLaunch(launchOptions.program(), launchOptions.args());
      Launch launch = launchOptions.refine(asTheConsole);
      options.logging().terminalIsRaw(asTheConsole.onTerminal() && launch.onTerminal());
      try {
        status =
            converse(
                replay,
                launch,
                policy != null && policy.given() ? replay.loadPolicy(policy.value()) : null);
      } finally {
        options.logging().terminalIsRaw(false);
      }
    }
    if (status.signal() != null) {
      SignalExit.by(status.signal());
    }
    return status.code();
  }

  ExitStatus converse(Replay replay, Launch launch, @Nullable Policy given) {
    return given == null ? replay.run(launch) : replay.run(launch, given);
  }

  /** {@code ccontrol rec}. */
  @Command(
      header = "Run the real program and save the conversation as a tape.",
      customSynopsis = "ccontrol rec [OPTIONS] [--] PROGRAM [ARG...]",
      description = {
        "A tape with the same inputs is kept, unless --record overwrite is given. ccontrol exits as the program did, or with an error if the tape cannot be saved.",
        "",
        "SIGINT, SIGTERM and SIGHUP are passed on, and what was recorded is saved. On a terminal, a program that outlives SIGTERM or SIGHUP by 2 s is ended, and so is one whose output nobody then takes for 2 s.",
        "",
        "What the program does not read of a pipe or file on stdin is left for the next reader. A process that it leaves in the background lives on. On pipes, that process's output is recorded until it is silent for 1 s, and for 2 s at most."
      },
      footer = {
        "  ccontrol rec sqlite3                       record a session at the terminal",
        "  echo 'select 1;' | ccontrol rec sqlite3    record one on pipes",
        "  ccontrol rec --record overwrite git log    replace an earlier tape",
        "  ccontrol rec --secret-env TOKEN ./deploy   keep $TOKEN out of the tape",
        "  ccontrol rec --scenario edit.yaml vim      also write it as a scenario"
      })
  public static final class Rec extends ProgramCommand {
    private final ScenarioOptions scenario = include(new ScenarioOptions());

    Rec() {
      super(Preset.RECORD);
    }

    @Override
    ExitStatus converse(Replay replay, Launch launch, @Nullable Policy given) {
      return scenario.asked()
          ? scenario.record(replay, launch, given)
          : super.converse(replay, launch, given);
    }
  }

  /** {@code ccontrol play}. */
  @Command(
      header = "Stand in for a program, from its tapes.",
      customSynopsis = "ccontrol play [OPTIONS] [--] PROGRAM [ARG...]",
      description = {
        "The real program never starts, unless --record or --fallback allows it. ccontrol exits as the recorded program did, or with 13 if no tape has the answer.",
        "",
        "A tape that was recorded on a terminal needs a terminal, and one from pipes needs pipes; see --pty and --pipes. Only if stdout is a terminal, or the tape is foreign, does the other kind serve, with a warning."
      },
      footer = {
        "  ccontrol play sqlite3                      type what was recorded",
        "  echo 'select 1;' | ccontrol play sqlite3   or pipe it in",
        "  ccontrol play --latency recorded git log   answer at the recorded pace",
        "  ccontrol play --error-rate 20 sqlite3      fail one answer in five"
      })
  public static final class Play extends ProgramCommand {
    Play() {
      super(Preset.PLAY);
    }
  }

  /** {@code ccontrol proxy}. */
  @Command(
      header = "Replay what the tapes have, and record the rest from the real program.",
      customSynopsis = "ccontrol proxy [OPTIONS] [--] PROGRAM [ARG...]",
      description =
          "At the first input that no tape has, the real program starts and is sent the earlier inputs again. Exits as the program did.",
      footer = {
        "  ccontrol proxy sqlite3                     grow the tapes as you go",
        "  ccontrol proxy --record disabled sqlite3   go live on a miss, save nothing",
        "  ccontrol proxy --catch-up refuse psql      never send an input twice"
      })
  public static final class Proxy extends ProgramCommand {
    Proxy() {
      super(Preset.PROXY);
    }
  }
}
