package dev.ccontrol.replay.cli.explore;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.spi.ShellWords;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** {@code ccontrol probe}. */
@Command(
    header = "Find out how a program is used: its prompt, help, commands and exit.",
    customSynopsis = "ccontrol probe [OPTIONS] [--] PROGRAM [ARG...]",
    description =
        "It tries the usual inputs in the sandbox, in a scratch folder, and reports what it saw. The rest is unknown, which in JSON is null.",
    footer = {
      "  ccontrol probe sqlite3",
      "  ccontrol probe --json less README.md",
      "  ccontrol probe --scenario repl.yaml python3 repl.py"
    })
public final class ProbeCommand extends ExploreCommand {
  /**
   * What was seen; null where nothing was.
   *
   * @param prompt empty if the program shows none
   * @param help a line, or the name of a key
   * @param exit lines, and names of keys
   * @param exitCode how the program ended, if it did so without input
   */
  record Report(
      @Nullable Boolean interactive,
      boolean fullScreen,
      @Nullable String prompt,
      @Nullable String help,
      @Nullable List<String> exit,
      @Nullable List<String> commands,
      @Nullable Integer exitCode) {}

  private static final int OUTPUT_LINES = 5;

  private final Arg<Path> scenario =
      option(
          "--scenario",
          "FILE",
          Path.class,
          "Write a starting scenario to this new file: YAML if it is named so, else JSON.");

  ProbeCommand() {}

  @Override
  int run(ExploredProgram target) {
    if (scenario.given() && Files.exists(scenario.value())) {
      throw misuse(scenario.value() + " exists already; remove it, or name another file");
    }
    var prober = new Prober(target);
    Reply start = prober.start();
    Optional<Prober.Help> help = start.ready() ? prober.help() : Optional.empty();
    List<Action> exits = start.ready() ? prober.exits(help) : List.of();
    if (target.isStopped()) {
      return 128 + Signal.INT.number();
    }
    List<String> commands = start.ready() ? HelpText.names(prober.commands(help)) : List.of();
    ExitStatus exit = start.exit();
    var report =
        new Report(
            start.ready() ? Boolean.TRUE : (exit != null && exit.success()) ? Boolean.FALSE : null,
            prober.fullScreen(),
            start.ready()
                    && !start.screen().alternateScreen()
                    && !(prober.fullScreen() && prober.readsKeys())
                ? start.prompt()
                : null,
            help.map(each -> name(each.input())).orElse(null),
            exits.isEmpty() ? null : exits.stream().map(ProbeCommand::name).toList(),
            commands.isEmpty() ? null : commands,
            exit == null ? null : exit.code());
    if (json()) {
      out().println(Adapters.json().compact(report));
    } else {
      print(report, start, help, exits);
    }
    if (scenario.given()) {
      target
          .replay()
          .saveScenario(startingScenario(target, prober, report, exits), scenario.value(), false);
      err()
          .println(
              "Wrote a starting scenario. Try it with: ccontrol run -v "
                  + ShellWords.quote(scenario.value().toString()));
    }
    return 0;
  }

  private static String name(Action input) {
    return input instanceof Action.Key key ? key.key() : requireNonNull(Inputs.lineOf(input));
  }

  private void print(Report report, Reply start, Optional<Prober.Help> help, List<Action> exits) {
    String why =
        start.ready()
            ? ""
            : start.exit() == null
                ? " (it neither read its terminal nor ended)"
                : " (it ended by itself with " + start.exit() + ")";
    field(
        "interactive",
        (report.interactive() == null ? "unknown" : report.interactive() ? "yes" : "no") + why);
    field("full-screen", report.fullScreen() ? "yes" : "no");
    if (start.ready()) {
      String prompt = report.prompt();
      field(
          "prompt", prompt == null ? null : prompt.isEmpty() ? "none" : TerminalText.quote(prompt));
      field("help", help.map(each -> Inputs.describe(each.input())).orElse(null));
      field("exit", exits.isEmpty() ? null : Inputs.describe(exits));
      field(
          "commands",
          report.commands() == null
              ? null
              : TerminalText.visible(String.join(" ", report.commands())));
    } else {
      out()
          .print(
              excerpt(
                  start
                      .text()
                      .strip()
                      .lines()
                      .limit(OUTPUT_LINES)
                      .collect(Collectors.joining("\n"))));
    }
  }

  private void field(String name, @Nullable String value) {
    out().printf("%-13s%s%n", name + ":", value == null ? "unknown" : value);
  }

  /**
   * Returns a scenario that checks the first screen, and then ends the program as it was seen to
   * end.
   */
  private static Scenario startingScenario(
      ExploredProgram target, Prober prober, Report report, List<Action> exits) {
    Reply start = prober.start();
    var steps = new ArrayList<Step>();
    if (start.ready()) {
      String prompt = target.publicPart(Objects.requireNonNullElse(report.prompt(), "")).strip();
      Assertion[] shown =
          prompt.isEmpty() ? new Assertion[0] : new Assertion[] {Assertion.screenContains(prompt)};
      steps.add(Step.of("start", Action.waitFor(Condition.ready()), shown));
    }
    ExitStatus exit = exits.isEmpty() ? start.exit() : target.replyTo(exits.get(0)).exit();
    if (exit == null) {
      steps.add(Step.of("stop", Action.terminate()));
    } else {
      steps.add(
          Step.of(
              "exit",
              exits.isEmpty() ? Action.observe() : exits.get(0),
              Assertion.exitCode(exit.code())));
    }
    return new Scenario(
        target.subject(), null, target.replay().withoutSecrets(target.run()), steps);
  }
}
