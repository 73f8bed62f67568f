package dev.ccontrol.replay.cli.testrun;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.cli.harness.ColorMode;
import dev.ccontrol.replay.cli.report.JunitXml;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.screen.SnapshotSummary;
import dev.ccontrol.replay.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The end of a run, for a person and for a CI server.
 *
 * @param traces the trace of each test that has one
 */
record TestReport(List<TestOutcome> outcomes, Map<TestFile, Path> traces, Duration time) {
  long failed() {
    return outcomes.stream().filter(outcome -> !outcome.passed()).count();
  }

  void print(PrintWriter out, ColorMode colors, List<Path> unusedSnapshots) {
    for (TestOutcome outcome : outcomes) {
      if (!outcome.passed()) {
        out.println("\n" + colors.red(TerminalText.visible(outcome.test().name())));
        out.println(explanation(outcome));
      }
    }
    List<Path> written = outcomes.stream().flatMap(each -> each.snapshots().stream()).toList();
    String snapshots = new SnapshotSummary(written, unusedSnapshots).report();
    out.print(snapshots.isEmpty() ? "" : "\n" + snapshots);
    String counts = (outcomes.size() - failed()) + " passed, " + failed() + " failed";
    out.println(
        "\n"
            + (failed() == 0 ? colors.green(counts) : colors.red(counts))
            + " in "
            + TestProgress.seconds(time));
  }

  private String explanation(TestOutcome outcome) {
    RunError error = requireNonNull(outcome.error());
    var text = new StringBuilder(error.code() + ": " + error.message());
    if (outcome.artifacts() != null
        && error.code() != ErrorCode.E_IO
        && outcome.sharedFolder()
        && outcomes.stream().filter(TestOutcome::sharedFolder).count() > 1) {
      text.append(
          "\nOther scenarios could write in its working folder. If they use the same files, give each a folder of its own with run.files.");
    }
    Path trace = traces.get(outcome.test());
    return trace == null
        ? text.toString()
        : text + "\nTrace: " + TerminalText.visible(trace.toString());
  }

  void writeJunit(Path file) throws IOException {
    JunitXml.write("ccontrol test", outcomes.stream().map(this::testCase).toList(), file);
  }

  private JunitXml.Case testCase(TestOutcome outcome) {
    RunError error = outcome.error();
    String name = outcome.test().name();
    return error == null
        ? new JunitXml.Case("scenarios", name, outcome.time(), JunitXml.Result.PASSED, "", "")
        : new JunitXml.Case(
            "scenarios",
            name,
            outcome.time(),
            JunitXml.Result.FAILURE,
            error.code() + ": " + error.message().lines().findFirst().orElse(""),
            explanation(outcome));
  }
}
