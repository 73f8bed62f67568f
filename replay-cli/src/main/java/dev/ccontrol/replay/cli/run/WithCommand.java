package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.options.ReplayOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.shim.ShimOptions;
import dev.ccontrol.replay.shim.Shims;
import dev.ccontrol.replay.shim.SuiteOptions;
import dev.ccontrol.replay.spi.UsersEnvironment;
import dev.ccontrol.replay.store.Summary;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;

/** {@code ccontrol with}. */
@Command(
    header = "Run a script with shims for some programs first on its PATH.",
    customSynopsis = "ccontrol with --shim PROGRAM... [OPTIONS] [--] COMMAND [ARG...]",
    description = {
      "COMMAND runs for real. Each call that it or its descendants make to a shimmed program is replayed, with the files that it wrote, or is recorded if it is new.",
      "",
      "A call belongs to the first of these scopes: the one that CCONTROL_SCOPE names, the one that a --scope-from variable names, the pytest or bats test or shared fixture that is running, and the run's own.",
      "",
      "ccontrol exits as COMMAND did, or with 13 if any call missed. A status from 129 to 159 counts as being killed, so nothing is saved. If a test runs twice, its last run that did not fail is saved.",
      "",
      "When COMMAND ends, ccontrol waits for the calls that still run. After 5 s it ends the stdin of one that waits for ccontrol's own, and stops a replay that waits for a recorded signal. Ctrl-C during that wait kills the calls and saves nothing."
    },
    footer = {
      "  ccontrol with --shim git -- ./release.sh     record once, then replay",
      "  ccontrol with --shim git --record overwrite -- ./release.sh",
      "  ccontrol with --shim git -- pytest -n 4      each test has its own tapes",
      "  ccontrol with --shim kubectl --scope deploy --pipes -- make deploy"
    })
public final class WithCommand extends CliCommand {
  private final Arg<String> program =
      operand("COMMAND", String.class, "A name on the PATH, or a path.").required().endingOptions();

  private final Arg<List<String>> args =
      operands("ARG", "The command's arguments: all that follows COMMAND.");

  private final Arg<List<String>> shimmed =
      repeated(
              "--shim",
              "PROGRAM",
              String.class,
              "Stand in for the program with this name. Repeat it for more.")
          .required();

  private final Arg<String> scope =
      option(
          "--scope",
          "NAME",
          String.class,
          "The name of this run's set of tapes. The scopes of tests then go into a folder of that name. Default: the names of COMMAND and its script, with a hash of any further arguments.");

  private final Arg<List<String>> scopeFrom =
      repeated(
          "--scope-from",
          "VAR",
          String.class,
          "Give each value of this variable a scope, as each test of pytest and bats has one.");

  private final Arg<String> recordOnly =
      option(
          "--record-only",
          "SCOPE",
          String.class,
          "Overwrite the tapes of this one test and its shared fixtures. The record mode applies to the others.");

  private final Arg<List<String>> withoutStdin =
      repeated(
          "--no-stdin",
          "PROGRAM",
          String.class,
          "Give this shimmed program an empty stdin. For macOS, sockets and terminals, where it cannot be told how much a program reads.");

  private final Arg<Boolean> pipes =
      flag(
          "--pipes",
          "Run every call on separate pipes, so that tapes recorded at a terminal replay without one.");

  private final Arg<MatchOrder> callOrder =
      option(
              "--call-order",
              "ORDER",
              MatchOrder.class,
              "sequence (the default) demands the recorded order of calls, as far as it was certain. any frees it.")
          .byDefault(MatchOrder.SEQUENCE);
  private final Arg<Boolean> requireAllCalls =
      flag("--require-all-calls", "Fail with 13 if COMMAND leaves recorded calls unmade.");
  private final Arg<Path> calls =
      option(
          "--calls",
          "FILE",
          Path.class,
          "When the run ends, write all its calls to this file, as `ccontrol calls --json` prints them.");

  private final ReplayOptions options = include(new ReplayOptions());

  @Override
  protected int run() throws InterruptedException {
    Map<String, String> environment = UsersEnvironment.from(System.getenv());
    Launch command = Launch.of(program.value(), args.value());
    ShimOptions shimOptions =
        ShimOptions.of(shimmed.value())
            .withoutStdin(withoutStdin.value())
            .withEnvironment(environment)
            .withSuite(suiteOptions(command));
    try (Replay runtime =
        builder()
            .tapes()
            .callOrder(callOrder.value())
            .requireAllCalls(requireAllCalls.value())
            .build()) {
      runtime.preload();
      String inherited = environment.getOrDefault("CCONTROL_SCOPE", "");
      String name =
          scope.given()
              ? scope.value()
              : inherited.isBlank()
                  ? ScopeName.of(command, Path.of("").toAbsolutePath(), runtime)
                  : inherited;
      return run(command, environment, runtime.openScope(name), shimOptions);
    }
  }

  private SuiteOptions suiteOptions(Launch command) {
    var words = new ArrayList<>(List.of(command.program()));
    words.addAll(command.args());
    return new SuiteOptions(
        Path.of("").toAbsolutePath(),
        scope.given() ? scope.value() : "",
        scopeFrom.value(),
        recordOnly.orNull(),
        withoutRecordMode(commandLine().subList(0, commandLine().size() - words.size())),
        words);
  }

  /** Returns the beginning of the command line that a miss advises. */
  private static List<String> withoutRecordMode(List<String> words) {
    var kept = new ArrayList<>(List.of("ccontrol"));
    for (Iterator<String> each = words.iterator(); each.hasNext(); ) {
      String word = each.next();
      if (word.matches("--record(-only)?") && each.hasNext()) {
        each.next();
      } else if (!word.matches("(?s)--|--record(-only)?=.*")) {
        kept.add(word);
      }
    }
    return kept;
  }

  private int run(
      Launch command, Map<String, String> environment, Replay replay, ShimOptions shimOptions)
      throws InterruptedException {
    ExitStatus status;
    List<ReplayException> failures;
    // The replay is closed first, so that a signal cannot end ccontrol while it saves.
    try (var callLog = new CallLogFile(calls.orNull());
        var process = new CommandProcess(command, environment, replay.console());
        replay) {
      // Any call may make the terminal raw. If none does, the extra CR in the log is harmless.
      options.logging().terminalIsRaw(replay.console().terminal().isPresent());
      boolean completed = false;
      try {
        try (Shims shims =
            Shims.start(replay, pipes.value() ? shimOptions.withPipes() : shimOptions)) {
          callLog.follow(shims::calls);
          status = process.run(shims, notice -> options.logging().warn("waiting", notice, err()));
          warnIfNothingToRecord(shims);
        }
        Optional<String> cutShort = process.whyIncomplete(status);
        cutShort.ifPresent(
            why ->
                options
                    .logging()
                    .warn("not-saved", why + "; no tape was written or changed", err()));
        completed = cutShort.isEmpty();
        if (!status.success()) {
          replay.markFailed();
        }
      } finally {
        options.logging().terminalIsRaw(false);
        if (!completed) {
          replay.discard();
        }
      }
      failures = replay.failures();
    }
    if (status.signal() != null) {
      SignalExit.by(status.signal());
    } else if (!failures.isEmpty()) {
      throw failureOfRun(failures, replay.summary());
    }
    return status.code();
  }

  private void warnIfNothingToRecord(Shims shims) {
    Optional<String> wanted = Optional.ofNullable(recordOnly.orNull());
    if (wanted.isPresent()
        && shims.calls().stream().noneMatch(call -> call.scope().equals(wanted))) {
      options
          .logging()
          .warn(
              "record-only",
              "no test named "
                  + TerminalText.quote(wanted.get())
                  + " made a call. Give the name as a miss prints it",
              err());
    }
  }

  /** Repeats one failure, since the script may have hidden the call's stderr. */
  private static ReplayException failureOfRun(List<ReplayException> failures, Summary summary) {
    ReplayException worst =
        failures.stream()
            .filter(failure -> failure.code() == ErrorCode.E_TAPE_INVALID)
            .findFirst()
            .orElse(failures.get(0));
    String count =
        failures.size() == 1 ? "a call of this run" : failures.size() + " calls of this run";
    return new ReplayException(
        worst.code(),
        count
            + (summary.written().isEmpty()
                ? " had no answer, and no tape was written or changed"
                : " had no answer, and only the tapes of other scopes were saved")
            + (failures.size() == 1 ? ":\n" : ". One of them:\n")
            + worst.detail(),
        worst);
  }
}
