package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.options.NormalizeOptions;
import dev.ccontrol.replay.cli.options.SecretOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.TapeTools;
import dev.ccontrol.replay.tools.VerifyMode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    header = "Run tapes against their real programs; exit 11 if one has drifted.",
    description =
        "This REALLY RUNS each tape's program with its recorded inputs, side effects included. Try --dry-run first on tapes that you did not record.",
    footer = {
      "  ccontrol tapes verify --dry-run                  show what would run",
      "  ccontrol tapes verify --junit-xml drift.xml      check, and report to CI",
      "  ccontrol tapes verify --update git               record again what drifted"
    })
final class VerifyCommand extends ToolCommand {
  @Option(names = "--dry-run", description = "Show the commands and run none.")
  private boolean dryRun;

  @Option(names = "--update", description = "Record again the tapes that drifted.")
  private boolean update;

  @Option(
      names = "--junit-xml",
      paramLabel = "FILE",
      description = "Also write the results as a JUnit report.")
  private @Nullable Path junitXml;

  @Option(
      names = "--timeout",
      paramLabel = "MS",
      description =
          "How long a program gets for an answer, beyond thrice its recorded time. Default: 10000.")
  private long timeoutMillis = 10_000;

  @Mixin private final Selection selection = new Selection();
  @Mixin private final NormalizeOptions normalize = new NormalizeOptions();
  @Mixin private final SecretOptions secrets = new SecretOptions();

  @Override
  void configure(ReplayBuilder builder) {
    normalize.applyTo(builder);
    secrets.applyTo(builder);
    builder.timeout(Duration.ofMillis(timeoutMillis));
  }

  @Override
  int run(TapeTools tools) throws IOException {
    VerifyMode mode = dryRun ? VerifyMode.DRY_RUN : update ? VerifyMode.UPDATE : VerifyMode.CHECK;
    boolean atTerminal = !json() && atTerminal();
    long total =
        atTerminal
            ? tools.list(selection.names()).stream().filter(listing -> !listing.partial()).count()
            : 0;
    var done = new AtomicInteger();
    showProgress(0, total);
    List<TapeReport> reports =
        tools.verify(
            selection.names(),
            mode,
            report -> {
              showProgress(total, total);
              print(report);
              showProgress(done.incrementAndGet(), total);
            });
    if (junitXml != null) {
      JunitReport.write(reports, junitXml);
    }
    int status = conclude(reports);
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
