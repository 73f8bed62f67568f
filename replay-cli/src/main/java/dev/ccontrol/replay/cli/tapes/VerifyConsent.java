package dev.ccontrol.replay.cli.tapes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.cli.command.ProgramPath;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.TerminalText;
import dev.ccontrol.replay.tools.TapeCommand;
import dev.ccontrol.replay.tools.VerifyApproval;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gets the user's consent to the commands of {@code tapes verify}, from flags or by asking. */
final class VerifyConsent extends OptionGroup {
  /** Variables that change how output looks, and not what runs. */
  private static final Pattern PRESENTATION =
      Pattern.compile("LANG|LANGUAGE|LC_[A-Z]+|TZ|TERM|COLUMNS|LINES|NO_COLOR");

  private final Arg<Boolean> yes = flag("--yes", "Run every tape's command without asking.");

  private final Arg<List<String>> programs =
      repeated(
          "--allow",
          "PROGRAM",
          String.class,
          "Run this program without asking. Repeat it for more. A name means the program on your PATH, and does not cover ./NAME. If other programs' tapes have to be skipped, the exit status is 2.");

  private final Arg<List<String>> variables =
      repeated(
          "--allow-var",
          "NAME",
          String.class,
          "With --allow, also run tapes that set this variable or use its secret value. The locale, TZ, TERM, COLUMNS, LINES and NO_COLOR need no consent.");

  private final List<String> refusals = new ArrayList<>();

  VerifyConsent() {
    super("Consent");
  }

  VerifyApproval approval(boolean atTerminal, PrintWriter err) {
    return new VerifyApproval() {
      @Override
      public void review(List<TapeCommand> commands) {
        if (!yes.value() && programs.value().isEmpty() && !commands.isEmpty()) {
          ask(commands, atTerminal, err);
        }
      }

      @Override
      public boolean allows(TapeCommand command) {
        Optional<String> refusal =
            yes.value() || programs.value().isEmpty() ? Optional.empty() : missingFlag(command);
        refusal.ifPresent(refusals::add);
        return refusal.isEmpty();
      }
    };
  }

  /** Returns the flags that would have allowed the tapes that were refused. */
  List<String> missingFlags() {
    return refusals.stream().distinct().toList();
  }

  private static void ask(List<TapeCommand> commands, boolean atTerminal, PrintWriter err) {
    for (TapeCommand command : commands) {
      err.println(TerminalText.visible(command.id()));
      err.print(command.description().indent(4));
    }
    err.flush();
    if (!atTerminal) {
      throw new ReplayException(
          ErrorCode.E_POLICY_DENIED,
          "verify would run the tapes' commands for real, and there is no terminal to ask at. Nothing was run. Pass --allow PROGRAM for each program that may run, or --yes for all.");
    }
    err.print(
        (commands.size() == 1 ? "Run this command" : "Run these " + commands.size() + " commands")
            + " for real, with your rights? [y/N] ");
    err.flush();
    if (!readAnswer().strip().matches("(?i)y|yes")) {
      throw new ReplayException(ErrorCode.E_POLICY_DENIED, "not confirmed, so nothing was run.");
    }
  }

  private static String readAnswer() {
    try {
      String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
      return line == null ? "" : line;
    } catch (IOException hungUp) {
      return "";
    }
  }

  private Optional<String> missingFlag(TapeCommand command) {
    if (programs.value().stream().noneMatch(allowed -> isSameProgram(allowed, command))) {
      return Optional.of("--allow " + TerminalText.quote(command.program()));
    }
    return command.variables().stream()
        .filter(name -> !PRESENTATION.matcher(name).matches() && !variables.value().contains(name))
        .map(name -> "--allow-var " + TerminalText.quote(name))
        .reduce((first, second) -> first + " " + second);
  }

  /** The file that would run must be the one that the allowed name means in our own folder. */
  private static boolean isSameProgram(String allowed, TapeCommand command) {
    File named = new File(command.program());
    if (!named.getName().equals(new File(allowed).getName())) {
      return false;
    }
    // As in verify itself, a program that is no longer at its recorded path is looked up by name.
    String program = named.isAbsolute() && !named.exists() ? named.getName() : command.program();
    Optional<Path> theirs = ProgramPath.find(program, command.folder());
    Optional<Path> ours = ProgramPath.find(allowed, Path.of("").toAbsolutePath());
    try {
      if (theirs.isEmpty()) {
        return program.equals(allowed);
      }
      return ours.isPresent() && Files.isSameFile(theirs.get(), ours.get());
    } catch (IOException removedMeanwhile) {
      return false;
    }
  }
}
