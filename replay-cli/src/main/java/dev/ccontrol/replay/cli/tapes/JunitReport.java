package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.cli.report.JunitXml;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes the results of a verification in the XML that CI servers read. */
final class JunitReport {
  private JunitReport() {}

  static void write(List<TapeReport> reports, Path file) throws IOException {
    JunitXml.write(
        "ccontrol tapes verify", reports.stream().map(JunitReport::testCase).toList(), file);
  }

  private static JunitXml.Case testCase(TapeReport report) {
    JunitXml.Result result =
        switch (report.outcome()) {
          case DRIFTED -> JunitXml.Result.FAILURE;
          case DAMAGED, FAILED -> JunitXml.Result.ERROR;
          case SKIPPED, WOULD_RUN -> JunitXml.Result.SKIPPED;
          default -> JunitXml.Result.PASSED;
        };
    String message =
        report.outcome() == Outcome.DRIFTED
            ? "the real program has drifted from the tape"
            : report.detail();
    return new JunitXml.Case("tapes", report.id(), null, result, message, report.detail());
  }
}
