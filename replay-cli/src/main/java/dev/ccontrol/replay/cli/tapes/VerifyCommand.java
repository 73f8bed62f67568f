package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.options.NormalizeOptions;
import dev.ccontrol.replay.cli.options.SecretOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.TapeTools;
import dev.ccontrol.replay.tools.VerifyMode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine.Command;

@Command(
    header = "Run tapes against their real programs; exit 11 if one has drifted.",
    description = {
      "This REALLY RUNS each tape's program with its recorded inputs, side effects included and without a sandbox. At a terminal it lists the commands and asks first; elsewhere it needs --allow or --yes, and exits with 2 without them.",
      "",
      "Each scope runs in recorded order, in a fresh copy of the current folder. If that is your home folder, / or /tmp, only the paths that the tapes name are copied. What the tapes say their programs made is first removed from the copy. If a call that once succeeded then fails, its files are put back and it RUNS A SECOND TIME. If you name only some of a scope's tapes, the recorded files of the earlier ones are written in their place.",
      "",
      "Output, exit status and files are compared. Of a hand-written or foreign tape, only the text after each input is.",
      "",
      "A tape is skipped if it was given a secret, unless the variable that held it or CCONTROL_SECRET_N is set. It is also skipped if it used descriptors, needs a file that is missing or that the run has changed, changes a file outside the copy, or runs a program that only a tape has supplied."
    },
    footer = {
      "  ccontrol tapes verify --dry-run                  show what would run",
      "  ccontrol tapes verify --allow git --allow gh     check in CI",
      "  ccontrol tapes verify --update git               record again what drifted"
    })
final class VerifyCommand extends ToolCommand {
  private final Arg<Boolean> dryRun = flag("--dry-run", "Show the commands and run none.");

  private final Arg<Boolean> update = flag("--update", "Record again the tapes that drifted.");

  private final Arg<Path> junitXml =
      option("--junit-xml", "FILE", Path.class, "Also write the results as a JUnit report.");

  private final Arg<Long> timeoutMillis =
      option(
              "--timeout",
              "MS",
              Long.class,
              "How long a program gets for an answer, on top of three times its recorded time. Default: 10000.")
          .byDefault(10_000L);

  private final VerifyConsent consent = include(new VerifyConsent());
  private final Arg<List<String>> tapes = tapeOperands();

  VerifyCommand() {
    repeated(
            "--ignore-files",
            "GLOB",
            String.class,
            "Do not compare these files, such as an archive with dates in it.")
        .passedToBuilder();
    include(new NormalizeOptions());
    include(new SecretOptions());
  }

  @Override
  protected void configure(ReplayBuilder builder, PrintWriter err) {
    builder.timeout(Duration.ofMillis(timeoutMillis.value()));
  }

  @Override
  int run(TapeTools tools) throws IOException {
    VerifyMode mode =
        dryRun.value() ? VerifyMode.DRY_RUN : update.value() ? VerifyMode.UPDATE : VerifyMode.CHECK;
    boolean atTerminal = !json() && atTerminal();
    long total =
        atTerminal
            ? tools.list(tapes.value()).stream().filter(listing -> !listing.partial()).count()
            : 0;
    var done = new AtomicInteger();

    List<TapeReport> reports =
        tools.verify(
            tapes.value(),
            mode,
            consent.approval(atTerminal(), err()),
            report -> {
              showProgress(total, total);
              print(report);
              showProgress(done.incrementAndGet(), total);
            });
    if (junitXml.given()) {
      JunitReport.write(reports, junitXml.value());
    }
    int status = conclude(reports);
    if (!consent.missingFlags().isEmpty()) {
      status =
          fail(
              ErrorCode.E_POLICY_DENIED,
              "some tapes were not verified. To run them too, add "
                  + String.join(" ", consent.missingFlags())
                  + "; or name only the tapes that you mean.");
    }
    return any(reports, Outcome.DRIFTED)
        ? fail(
            ErrorCode.E_REPLAY_MISMATCH,
            "the real program no longer does what a tape says. If that is intended, run again with --update.")
        : status;
  }

  /** Shows which tape is running on a line of its own, and clears that line when all are done. */
  private void showProgress(long done, long total) {
    if (total > 0) {
      err().print("\r\u001b[K" + (done < total ? "verifying " + (done + 1) + " of " + total : ""));
      err().flush();
    }
  }
}
