package dev.ccontrol.replay.bench;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs JMH benchmarks, each in JVMs of its own. */
final class Jmh {
  // A warm benchmark gets its heap beforehand. On a virtual machine, the first use of a page can
  // take several times as long as the work that is measured.
  static final String HEAP = "-Xms1g";
  static final String TOUCHED = "-XX:+AlwaysPreTouch";

  private Jmh() {}

  /**
   * Returns the median of a method's iterations, in its own unit, given its {@code path} parameter.
   */
  static double median(Class<?> type, String method, Path path) throws RunnerException {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(type.getName() + "." + method) + "$")
            .param("path", path.toString())
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    return new Runner(options.build())
        .runSingle()
        .getPrimaryResult()
        .getStatistics()
        .getPercentile(50);
  }
}
