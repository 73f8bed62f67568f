package dev.ccontrol.replay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.command.CliCommand;
import dev.ccontrol.replay.cli.command.CommandGroup;
import dev.ccontrol.replay.cli.command.Dispatcher;
import dev.ccontrol.replay.cli.command.Streams;
import dev.ccontrol.replay.error.ReplayException;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Help and usage errors, which need no process of their own. */
class UsageTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  static Stream<String> commands() {
    var streams = new Streams(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    return withThoseBelow(new Dispatcher(new RootCommand(), streams).allCommands())
        .map(each -> each.getCommandSpec().qualifiedName());
  }

  private static Stream<CommandLine> withThoseBelow(CommandLine parser) {
    return Stream.concat(
        Stream.of(parser),
        parser.getSubcommands().values().stream().flatMap(UsageTest::withThoseBelow));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithExamples(String command) {
    assertThat(run(new RootCommand(), (command + " --help").substring("ccontrol ".length())))
        .isZero();
    assertThat(out.toString(UTF_8))
        .contains("Usage: " + command)
        .containsPattern("(?s)\nExamples:\n.*ccontrol");
    assertThat(err.toString(UTF_8)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --tapes x play git               | "--tapes" is out of place: options go after the command
          tapes nothing                    | "nothing" is not a command
          rec                              | PROGRAM
          rec --tape x git                 | there is no option "--tape" (similar: --tapes
          rec --record sometimes git       | 'sometimes' is not one of new, overwrite, disabled
          rec --redact ( git               | not a regular expression: Unclosed group
          rec --no-redact --secret-env A x | --no-redact would leave the secrets
          rec --ignore-args                | --ignore-args needs a RULE
          play --latency soon git          | 'soon' is not a latency
          play --error-rate 101 git        | 0 to 100
          play --seed x git                | --seed
          completions                      | name one shell
          completions csh                  | 'csh' is not one of bash, zsh, fish
          """)
  void misuseExitsWith12AndSaysWhatIsWrong(String args, String message) {
    assertThat(run(new RootCommand(), args)).isEqualTo(12);
    assertThat(err.toString(UTF_8))
        .startsWith("E_CLI_INVALID_ARG: ")
        .contains(message)
        .hasLineCount(1);
    assertThat(out.size()).isZero();
  }

  @Test
  void aMistypedOptionsValueIsNotRepeated() {
    run(new RootCommand(), "rec --secert=hunter2 git");
    assertThat(err.toString(UTF_8)).contains("--secert").doesNotContain("hunter2");
  }

  @Test
  void runningOutOfMemoryIsOneLineWithARemedy() {
    assertThat(run(new Samples(), "greedy")).isEqualTo(1);
    assertThat(err.toString(UTF_8))
        .startsWith("E_INTERNAL: out of memory")
        .contains("-Xmx")
        .hasLineCount(1);
  }

  @Test
  void debugAddsTheStackTrace() {
    assertThat(run(new Samples(), "greedy --debug")).isEqualTo(1);
    assertThat(err.toString(UTF_8)).startsWith("E_INTERNAL: ").contains("\tat ");
  }

  @Test
  void aCommandMayReportUsageErrorsItself() {
    assertThat(run(new Samples(), "greedy --json --unknown")).isEqualTo(12);
    assertThat(out.toString(UTF_8)).isEqualTo("{\"code\":\"E_CLI_INVALID_ARG\"}\n");
    assertThat(err.size()).isZero();
  }

  private int run(CommandGroup root, String args) {
    return new Dispatcher(root, new Streams(out, err)).run(List.of(args.split(" ")));
  }

  @Command(header = "Samples.")
  private static final class Samples extends CommandGroup {
    Samples() {
      add("greedy", Greedy.class);
    }
  }

  @Command(header = "Runs out of memory.")
  private static final class Greedy extends CliCommand {
    @Override
    protected int run() {
      throw new OutOfMemoryError("Java heap space");
    }

    @Override
    protected boolean report(ReplayException failure, List<String> args) {
      if (args.contains("--json")) {
        out().println("{\"code\":\"" + failure.code() + "\"}");
      }
      return args.contains("--json");
    }
  }
}
