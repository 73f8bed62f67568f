package dev.ccontrol.replay.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the named benchmarks, or all, and prints one Markdown table. */
public final class Bench {
  /** Measures something, and adds its rows to the table. */
  @FunctionalInterface
  private interface Measurement {
    void run(Workspace work, ResultTable table) throws Exception;
  }

  private Bench() {}

  private static Map<String, Measurement> measurements() {
    var all = new LinkedHashMap<String, Measurement>();
    all.put("live", LiveRoundTrip::measure);
    all.put("replay", ReplayedRoundTrip::measure);
    all.put("load", Loading::measure);
    all.put("match", Matching::measure);
    all.put("record", BulkRecording::measure);
    all.put("stdin", PipedInput::measure);
    all.put("play", StartUp::measure);
    all.put("with", ShimmedCalls::measure);
    all.put("session", SessionCommandTimes::measure);
    all.put("intercept", InterceptedStarts::measure);
    all.put("files", ProjectSize::measure);
    all.put("pacing", PacingDrift::measure);
    all.put("screen", Emulation::measure);
    all.put("scaling", Scaling::measure);
    return all;
  }

  /** Exits with 1 if a benchmark failed. A target that is not met is no failure. */
  public static void main(String[] args) throws IOException {
    Map<String, Measurement> all = measurements();
    List<String> names = args.length == 0 ? List.copyOf(all.keySet()) : List.of(args);
    if (!all.keySet().containsAll(names)) {
      System.err.println("Usage: bin/bench [NAME...], where NAME is one of " + all.keySet());
      System.exit(2);
    }
    var work =
        Workspace.emptied(
            Path.of(System.getProperty("bench.work")), System.getProperty("bench.launcher"));
    var table = new ResultTable();
    boolean failed = false;
    for (String name : names) {
      System.err.println("bench: " + name);
      try {
        requireNonNull(all.get(name)).run(work, table);
      } catch (Exception e) {
        e.printStackTrace();
        table.add("`" + name + "`", "**failed**");
        failed = true;
      }
    }
    System.out.printf(
        "%d cores, %s %s, Java %s.%n%n%s",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        System.getProperty("java.version"),
        table);
    System.exit(failed ? 1 : 0);
  }
}
