package dev.ccontrol.replay.cli.testrun;

import dev.ccontrol.replay.cli.harness.ColorMode;
import dev.ccontrol.replay.text.TerminalText;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;

/**
 * Prints a line for each test that ends. On a terminal, one more line below those says how far the
 * run is. Thread-safe.
 */
final class TestProgress {
  private static final String ERASE_LINE = "\r\u001b[K";
  private static final String WRAP_OFF = "\u001b[?7l";
  private static final String WRAP_ON = "\u001b[?7h";

  private final PrintWriter out;
  private final ColorMode colors;
  private final int total;
  private final Set<String> running = new LinkedHashSet<>();
  private boolean onTerminal;
  private int ended;
  private int failed;

  TestProgress(PrintWriter out, ColorMode colors, boolean onTerminal, int total) {
    this.out = out;
    this.colors = colors;
    this.onTerminal = onTerminal;
    this.total = total;
  }

  static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }

  synchronized void started(TestFile test) {
    running.add(test.name());
    aboveStatus(() -> {});
  }

  synchronized void ended(TestOutcome outcome) {
    running.remove(outcome.test().name());
    ended++;
    failed += outcome.passed() ? 0 : 1;
    aboveStatus(
        () ->
            out.println(
                (outcome.passed() ? colors.green("passed") : colors.red("failed"))
                    + " "
                    + TerminalText.visible(outcome.test().name())
                    + " "
                    + colors.faint("(" + seconds(outcome.time()) + ")")));
  }

  /** Has something printed, and keeps the status line below it. */
  synchronized void aboveStatus(Runnable print) {
    if (onTerminal) {
      out.print(ERASE_LINE);
      out.flush();
    }
    print.run();
    if (onTerminal) {
      String status =
          "["
              + ended
              + "/"
              + total
              + "] "
              + (failed > 0 ? failed + " failed, " : "")
              + "running "
              + String.join(", ", running);
      out.print(WRAP_OFF + TerminalText.visible(status) + WRAP_ON);
      out.flush();
    }
  }

  /** Removes the status line for good. */
  synchronized void finish() {
    aboveStatus(() -> onTerminal = false);
  }
}
