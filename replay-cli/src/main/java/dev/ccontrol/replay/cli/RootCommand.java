package dev.ccontrol.replay.cli;

import dev.ccontrol.replay.cli.command.CommandGroup;
import dev.ccontrol.replay.cli.completion.CompletionsCommand;
import dev.ccontrol.replay.cli.doctor.DoctorCommand;
import dev.ccontrol.replay.cli.explore.FuzzCommand;
import dev.ccontrol.replay.cli.explore.ProbeCommand;
import dev.ccontrol.replay.cli.harness.DriverCommand;
import dev.ccontrol.replay.cli.harness.ExecCommand;
import dev.ccontrol.replay.cli.harness.PolicyCommand;
import dev.ccontrol.replay.cli.harness.ProtocolHelpCommand;
import dev.ccontrol.replay.cli.harness.ReplayCommand;
import dev.ccontrol.replay.cli.harness.RunCommand;
import dev.ccontrol.replay.cli.mcp.McpCommand;
import dev.ccontrol.replay.cli.plugins.PluginsCommand;
import dev.ccontrol.replay.cli.report.ReplayReportCommand;
import dev.ccontrol.replay.cli.report.TraceCommand;
import dev.ccontrol.replay.cli.run.InRunCommand;
import dev.ccontrol.replay.cli.run.ProgramCommand;
import dev.ccontrol.replay.cli.run.WithCommand;
import dev.ccontrol.replay.cli.session.OpenCommand;
import dev.ccontrol.replay.cli.session.SessionCommands;
import dev.ccontrol.replay.cli.session.SessionsCommand;
import dev.ccontrol.replay.cli.tapes.TapesCommand;
import dev.ccontrol.replay.cli.testrun.TestCommand;
import picocli.CommandLine.Command;

/** The table of commands. */
@Command(
    header = "Records conversations with terminal programs and stands in for them later.",
    description =
        "An option's value follows it as the next word or after =. Modes may be written in any letter case, with - or _. Options that add to a list may be repeated, and those that take a NAME also take NAME,NAME. Of any other option, the last one counts.",
    footer = {
      "  ccontrol rec sqlite3          use the real sqlite3 and save a tape in ./tapes",
      "  ccontrol play sqlite3         have that conversation again, without sqlite3",
      "  ccontrol play --help          show the options and examples of one command"
    })
final class RootCommand extends CommandGroup {
  RootCommand() {
    add("rec", ProgramCommand.Rec.class);
    add("play", ProgramCommand.Play.class);
    add("proxy", ProgramCommand.Proxy.class);
    add("with", WithCommand.class);
  }

  @Override
  protected void addOthers() {
    add("stub", InRunCommand.Stub.class);
    add("calls", InRunCommand.Calls.class);
    add("open", OpenCommand.class);
    SessionCommands.ALL.forEach(command -> add(command.getKey(), command.getValue()));
    add("sessions", SessionsCommand.class);
    add("mcp", McpCommand.class);
    add("exec", ExecCommand.class);
    add("run", RunCommand.class);
    add("test", TestCommand.class);
    add("driver", DriverCommand.class);
    add("replay", ReplayCommand.class);
    add("replay-report", ReplayReportCommand.class);
    add("trace", TraceCommand.class);
    add("policy", PolicyCommand.class);
    add("protocol-help", ProtocolHelpCommand.class);
    add("probe", ProbeCommand.class);
    add("fuzz", FuzzCommand.class);
    add("tapes", TapesCommand.class);
    add("plugins", PluginsCommand.class);
    add("doctor", DoctorCommand.class);
    add("completions", CompletionsCommand.class);
  }
}
