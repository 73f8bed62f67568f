package dev.ccontrol.replay.cli.explore;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.command.Adapters;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.policy.Budgets;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.text.TerminalText;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What {@code probe} and {@code fuzz} share: a program under the disposable policy, and Ctrl-C. */
abstract class ExploreCommand extends CliCommand {
  private static final int MAX_EXCERPT_WIDTH = 200;
  private static final Pattern TIME = Pattern.compile("(\\d{1,7}(?:\\.\\d{1,3})?)(ms|s|m|h|)");

  private final Arg<String> program =
      operand("PROGRAM", String.class, "A name on the PATH, or a path.").required().endingOptions();
  private final Arg<List<String>> args =
      operands("ARG", "The program's arguments: all that follows PROGRAM.");
  private final Arg<Boolean> json = flag("--json", "Print JSON, and nothing else, on stdout.");
  private final Arg<String> timeout =
      option(
              "--timeout",
              "TIME",
              String.class,
              "How long the program may take over one input. It gets five times that to start. Default: 2s.")
          .byDefault("2s");
  private final Arg<List<Path>> readable =
      repeated(
          "--allow-read", "PATH", Path.class, "Also let the program read this file or folder.");
  private final Arg<Map<String, String>> variables = pairs("--env", "Give the program a variable.");

  private volatile boolean interrupted;

  /** Does the command's work and returns the exit status. */
  abstract int run(ExploredProgram target);

  @Override
  protected final int run() {
    Duration limit = time("--timeout", timeout.value());
    var finished = new CompletableFuture<Boolean>();
    // After Ctrl-C, a finding that is being shrunk is still confirmed and saved.
    var hook =
        new Thread(
            () -> {
              interrupted = true;
              finished
                  .completeOnTimeout(
                      false, limit.multipliedBy(10).toMillis(), TimeUnit.MILLISECONDS)
                  .join();
            });
    Runtime.getRuntime().addShutdownHook(hook);
    try (Replay replay = Replay.builder().logLevel(LogLevel.SILENT).build()) {
      return run(new ExploredProgram(replay, runSpec(limit), limit, () -> interrupted));
    } finally {
      finished.complete(true);
    }
  }

  private RunSpec runSpec(Duration limit) {
    Policy.Builder policy = Policy.DISPOSABLE.toBuilder();
    readable.value().forEach(path -> policy.allowRead(path.toAbsolutePath().normalize()));
    variables.value().forEach(policy::setEnv);
    if (limit.multipliedBy(5).compareTo(Budgets.DEFAULT.maxWait()) > 0) {
      policy.budgets(
          Budgets.DEFAULT
              .withMaxWait(limit.multipliedBy(5))
              .withMaxRuntime(limit.multipliedBy(30)));
    }
    // The scratch folder stands in for the working folder, but not for the folders above it.
    String[] words =
        args.value().stream()
            .map(
                arg ->
                    arg.startsWith("../") && new File(arg).exists()
                        ? Path.of(arg).toAbsolutePath().normalize().toString()
                        : arg)
            .toArray(String[]::new);
    return RunSpec.of(policy.build(), program.value(), words);
  }

  /** Reads a time such as {@code 500ms}, {@code 20s} or {@code 5m}. A bare number is in seconds. */
  static Duration time(String option, String text) {
    Matcher time = TIME.matcher(text);
    long millis = 0;
    if (time.matches()) {
      int unit = Map.of("ms", 1, "m", 60_000, "h", 3_600_000).getOrDefault(time.group(2), 1000);
      millis = Math.round(Double.parseDouble(time.group(1)) * unit);
    }
    if (millis == 0) {
      throw misuse(
          option
              + " needs a time above zero, such as 500ms, 20s or 5m, and not "
              + TerminalText.quote(text));
    }
    return Duration.ofMillis(millis);
  }

  final boolean json() {
    return json.value();
  }

  /** Returns a program's output, indented and with its control characters spelled out. */
  static String excerpt(String output) {
    return output
        .lines()
        .map(
            line ->
                "    | "
                    + TerminalText.visible(
                        line.length() > MAX_EXCERPT_WIDTH
                            ? line.substring(0, MAX_EXCERPT_WIDTH) + "..."
                            : line)
                    + "\n")
        .collect(Collectors.joining());
  }

  @Override
  protected final boolean report(ReplayException failure, List<String> words) {
    // The sandbox's advice to do without it does not hold for these commands.
    var error =
        new RunError(
            failure.code(),
            failure
                .detail()
                .replaceFirst(
                    ", or run a program that you trust.*", ". This command never runs without it"),
            RunError.of(failure).context());
    if (json.value()) {
      out().println(Adapters.json().compact(error));
    } else {
      err().println("error: " + error.code() + ": " + error.message());
    }
    return true;
  }
}
