package dev.ccontrol.replay.cli.harness;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.command.ProgramPath;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.text.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code ccontrol policy init}. */
@Command(
    header = "Print a minimal policy under which a program runs.",
    customSynopsis = "ccontrol policy init [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "It allows that program, in the sandbox, to read the present folder (unless that is your home or /).",
    footer = {
      "  ccontrol policy init -- less > policy.json",
      "  ccontrol policy init --allow-write . -- vim > policy.json"
    })
final class PolicyInitCommand extends CliCommand {
  private final Arg<String> name =
      operand("PROGRAM", String.class, "A name on the PATH, or a path.").required().endingOptions();

  private final Arg<List<String>> args =
      operands("ARG", "The program's arguments, which a policy does not limit.");

  private final PolicyFlags flags = include(new PolicyFlags());

  @Override
  protected int run() throws IOException {
    try (Replay replay = Replay.builder().build()) {
      Path program = locate();
      Path here = Path.of("").toRealPath();
      if (denied(
          replay, program, Policy.builder().allowExecutable(program), "exec.allowed_executables")) {
        program = program.toRealPath();
      }
      Policy.Builder policy =
          Policy.builder()
              .allowExecutable(program)
              .setEnv("PATH", "/usr/local/bin:/usr/bin:/bin")
              .setEnv("TERM", "xterm-256color")
              .setEnv("LANG", "C.UTF-8");
      policy.allowShell(denied(replay, program, policy, "exec.allow_shell"));
      if (!denied(replay, program, Policy.builder().allowRead(here), "fs.allowed_read")) {
        policy.allowRead(here).workingDir(here);
      }

      Policy complete = flags.applyTo(policy.build());
      for (RunError denial : replay.explainPolicy(runOf(program, complete))) {
        if (denial.code() != ErrorCode.E_SANDBOX_UNAVAILABLE) {
          throw denial.toException();
        }
        err().println("warning: " + denial.message());
      }
      out().println(Adapters.json().pretty(complete));
      err()
          .println(
              "Saved as policy.json, this allows: ccontrol exec --json --policy policy.json -- "
                  + program);
      return 0;
    }
  }

  /** Returns whether the real policy check would refuse this draft because of the given field. */
  private boolean denied(Replay replay, Path program, Policy.Builder draft, String field) {
    Policy withoutProbe = draft.build().toBuilder().isolation(Policy.Isolation.NONE).build();
    return replay.explainPolicy(runOf(program, withoutProbe)).stream()
        .anyMatch(denial -> field.equals(denial.context().get("field")));
  }

  private RunSpec runOf(Path program, Policy policy) {
    return RunSpec.of(policy, program.toString(), args.value().toArray(String[]::new));
  }

  private Path locate() {
    return ProgramPath.find(name.value(), Path.of("").toAbsolutePath())
        .map(Path::normalize)
        .orElseThrow(
            () ->
                new ReplayException(
                    ErrorCode.E_IO,
                    TerminalText.quote(name.value())
                        + (name.value().contains("/")
                            ? " is not an executable file"
                            : " is not on the PATH; give its path")));
  }
}
