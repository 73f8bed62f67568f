package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.cli.command.CliCommand;
import picocli.CommandLine.Command;

/**
 * The commands that a test gives inside {@code ccontrol with}. There the launcher hands them to the
 * run's shims, so these classes only supply the help, the completions and the error outside a run.
 */
public abstract class InRunCommand extends CliCommand {
  private static final String PATTERNS =
      "A lone * stands for any number of arguments. In any other, * is any text and ? one character; \\* and \\? are literal. Quote them.";

  private InRunCommand() {}

  @Override
  protected final int run() {
    throw misuse(
        "this command works only inside `ccontrol with`, and no run's shims are on the PATH. Put it in the script or test, and start that with `ccontrol with --shim PROGRAM -- COMMAND`.");
  }

  /** {@code ccontrol stub}. */
  @Command(
      header = "Inside `with`: answer a shimmed program's calls without a tape.",
      customSynopsis = "ccontrol stub [OPTIONS] [--] PROGRAM [ARG...]",
      description = {
        "The stub answers the matching calls of the current test or scope, before the tapes and before older stubs. It is never saved. A tape of the same call counts as played, and can still answer a retry until a later recorded call begins.",
        "",
        "On a terminal a stub echoes nothing, and Ctrl-C ends it."
      },
      footer = {
        "  ccontrol stub --exit 1 --stderr refused -- kubectl get '*'",
        "  ccontrol stub --exit 7 --times 2 -- curl '*'   fail twice, then use the tape",
        "  ccontrol stub --hang -- git fetch '*'          test a timeout"
      })
  public static final class Stub extends InRunCommand {
    Stub() {
      operand("PROGRAM", String.class, "A name that was given to --shim.")
          .required()
          .endingOptions();
      operands("ARG", "The arguments to match. " + PATTERNS);
      repeated(
              "--stdout",
              "TEXT",
              String.class,
              "Print this, with no line end added. Repeat it and --stderr to alternate.")
          .takingAnyWord();
      repeated("--stderr", "TEXT", String.class, "Print this on stderr.").takingAnyWord();
      repeated(
          "--file",
          "PATH=TEXT",
          String.class,
          "Write this file first, replacing what is there. PATH is absolute or relative to the call's folder. It must lie in the project, a temporary folder or a --watch path, and not in .git.");
      option("--exit", "N", String.class, "Exit with this status. Default: 0.");
      option("--signal", "NAME", String.class, "Die of this signal instead, such as SEGV.");
      flag(
          "--hang",
          "Run on after the output, until a signal comes or the command of `with` has been over for 5 s.");
      flag(
          "--not-installed",
          "Fail with 127, as if the program were not on the PATH. Without ARG, every call of it does.");
      option("--delay", "TIME", String.class, "Wait first: milliseconds, or 1.5s or 2m.");
      option("--times", "N", String.class, "Answer only this many calls. Default: all.");
      flag(
          "--read-stdin",
          "Read stdin to its end first. Otherwise it is left for the next reader, and the call log has only what Linux shows waiting there: a file, or up to 64 KiB that reach a pipe within 0.25 s. Unless that is certain to be all, the log says inputTruncated.");
    }
  }

  /** {@code ccontrol calls}. */
  @Command(
      header = "Inside `with`: list the calls of shimmed programs so far.",
      customSynopsis = "ccontrol calls [--json] [--] [PROGRAM [ARG...]]",
      description =
          "Prints the calls of the current test or scope, one a line, in the order in which they began. Secrets are masked.",
      footer = {
        "  ccontrol calls                        all of them",
        "  ccontrol calls git push '*' | wc -l   count the pushes",
        "  ccontrol calls --json kubectl         with folder, variables, input and exit"
      })
  public static final class Calls extends InRunCommand {
    Calls() {
      operand("PROGRAM", String.class, "List only this program's calls.").endingOptions();
      operands("ARG", "List only calls with these arguments. " + PATTERNS);
      flag(
          "--json",
          "Print each call as a JSON object with scope, program, args, cwd, env, input, exit and source (live, tape, stub or miss). exit is null while the call runs and after a miss, and comes with signal if one caused it. input holds up to 256 KiB, with inputTruncated if there may have been more, and is inputBase64 if it is not UTF-8.");
    }
  }
}
