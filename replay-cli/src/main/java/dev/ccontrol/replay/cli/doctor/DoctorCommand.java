package dev.ccontrol.replay.cli.doctor;

import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.command.ErrorMessages;
import dev.ccontrol.replay.cli.doctor.Finding.Status;
import dev.ccontrol.replay.cli.options.StoreOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine.Command;

/** {@code ccontrol doctor}. */
@Command(
    header = "Try what ccontrol needs of this machine, and say how to fix what fails.",
    description =
        "It records and replays small programs in a temporary folder, and leaves your tapes as they are. Exits with 10 if recording or replay cannot work; a sandbox that does not work is only a warning.",
    footer = {
      "  ccontrol doctor",
      "  ccontrol doctor --json --tapes test/tapes   for a script, with another tapes folder"
    })
public final class DoctorCommand extends CliCommand {
  private static final int CHECK_SECONDS = 90;

  record Entry(String name, String status, String detail) {}

  record Report(boolean ok, List<Entry> checks) {}

  private final Arg<Boolean> json =
      flag("--json", "Print {ok, checks: [{name, status, detail}]} instead of text.");
  private final Map<String, Finding> findings = new LinkedHashMap<>();

  DoctorCommand() {
    include(new StoreOptions());
  }

  @Override
  protected int run() throws InterruptedException {
    var setup = new SetupChecks(this::builder);
    try (var trials = new Trials()) {
      check("java", SetupChecks::java);
      check("temporary", trials::makeFolder);
      check("native", trials::startProgram, "temporary");
      check("terminal", trials::useTerminal, "native");
      check("replay", trials::recordAndReplay, "native");
      check("shim", trials::callShim, "replay");
      check("sandbox", trials::runSandboxed, "native");
      check("plugins", setup::plugins);
      check("tapes", setup::tapes, "plugins");
    }
    var entries = new ArrayList<Entry>();
    findings.forEach(
        (name, found) -> entries.add(new Entry(name, found.status().label(), found.detail())));
    boolean ok = findings.values().stream().noneMatch(found -> found.status() == Status.FAILED);
    out()
        .println(
            json.value()
                ? Adapters.json().pretty(new Report(ok, entries))
                : ok ? "Recording and replay work." : "Fix what failed, and run this again.");
    return ok ? 0 : ErrorCode.E_IO.exitCode();
  }

  /** Runs a check if those that it needs have passed, and prints the result as it comes. */
  private void check(String name, Callable<Finding> check, String... needs)
      throws InterruptedException {
    List<String> missing = new ArrayList<>(List.of(needs));
    findings.forEach(
        (earlier, found) -> {
          if (found.status() == Status.OK || found.status() == Status.WARNING) {
            missing.remove(earlier);
          }
        });
    Finding found =
        missing.isEmpty()
            ? attempt(check)
            : new Finding(Status.SKIPPED, "needs the " + missing.get(0) + " check to pass");
    findings.put(name, found);
    if (!json.value()) {
      List<String> lines = found.detail().lines().map(TerminalText::visible).toList();
      out()
          .printf(
              "%-8s %-10s %s%n",
              found.status().label(), name, String.join("\n" + " ".repeat(20), lines));
    }
  }

  /** A check has its own thread, so that one that hangs does not hide the others. */
  private static Finding attempt(Callable<Finding> check) throws InterruptedException {
    var task = new FutureTask<>(check);
    var thread = new Thread(task, "ccontrol-doctor");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(CHECK_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      ReplayException failure = ErrorMessages.explain(e.getCause() == null ? e : e.getCause());
      return Finding.failed(failure.detail());
    } catch (TimeoutException e) {
      task.cancel(true);
      return Finding.failed(
          "no result after "
              + CHECK_SECONDS
              + " seconds. Check the machine's load, and any network drive or database in use");
    }
  }
}
