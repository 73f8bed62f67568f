package dev.ccontrol.replay.stub;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Selects calls by their program and arguments, for a stub or a verification. Immutable.
 *
 * <pre>{@code
 * command("git", "status")                  // exactly these arguments
 * command("git", "push", any())             // git push, with any further arguments or none
 * command("git", "tag", glob("v*"))         // one argument that starts with v
 * }</pre>
 */
public final class CommandPattern {
  private static final Wildcard ANY = new Wildcard("*", arg -> true);

  private final String program;

  /** What stands before the first space in the program's name, if it has one. */
  private final @Nullable String beforeSpace;

  private final List<Wildcard> args;
  private final List<String> words;

  /** Stands in a pattern for arguments that are not known exactly. */
  public static final class Wildcard {
    private final String text;
    private final Predicate<String> test;

    private Wildcard(String text, Predicate<String> test) {
      this.text = text;
      this.test = test;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private CommandPattern(String program, List<Wildcard> args) {
    this.program = program.substring(program.lastIndexOf('/') + 1);
    int space = program.indexOf(' ');
    this.beforeSpace = space < 0 ? null : program.substring(0, space);
    this.args = args;
    this.words = args.stream().map(Wildcard::toString).toList();
    if (this.program.isEmpty()) {
      throw invalid("a command pattern needs the name of a program, such as git");
    }
  }

  /**
   * Matches the calls of a program whose arguments are all accounted for, in order.
   *
   * @param program a name or a path; only its file name counts, as on a tape
   * @param args each a {@code String}, {@code Path} or {@code Number}, which matches only its own
   *     text, or a {@link Wildcard}
   * @throws ReplayException {@code E_CLI_INVALID_ARG} for an argument of another type
   */
  public static CommandPattern command(String program, Object... args) {
    var parts = new ArrayList<Wildcard>();
    for (Object arg : args) {
      if (arg instanceof Wildcard wildcard) {
        parts.add(wildcard);
      } else if (arg instanceof CharSequence || arg instanceof Path || arg instanceof Number) {
        parts.add(new Wildcard(arg.toString(), arg.toString()::equals));
      } else {
        throw invalid(
            "argument "
                + (parts.size() + 1)
                + " of the pattern for "
                + program
                + " is "
                + (arg == null ? "null" : "a " + arg.getClass().getName())
                + ". Give a String, or any(), anyOne(), glob() or matching() of CommandPattern.");
      }
    }
    return new CommandPattern(program, parts);
  }

  /** Stands for any number of arguments, or none. */
  public static Wildcard any() {
    return ANY;
  }

  /** Stands for exactly one argument. */
  public static Wildcard anyOne() {
    return new Wildcard("?*", arg -> true);
  }

  /**
   * Stands for one argument that fits a pattern, in which {@code *} is any text and {@code ?} any
   * one character. {@code \*} and {@code \?} are those characters themselves.
   */
  public static Wildcard glob(String pattern) {
    var regex = new StringBuilder();
    var literal = new StringBuilder();
    for (int i = 0; i < pattern.length(); i++) {
      char next = pattern.charAt(i);
      if (next == '*' || next == '?') {
        regex.append(Pattern.quote(literal.toString())).append(next == '*' ? ".*" : ".");
        literal.setLength(0);
      } else {
        boolean escapes = pattern.startsWith("\\*", i) || pattern.startsWith("\\?", i);
        literal.append(escapes ? pattern.charAt(++i) : next);
      }
    }
    regex.append(Pattern.quote(literal.toString()));
    return new Wildcard(
        pattern, Pattern.compile(regex.toString(), Pattern.DOTALL).asMatchPredicate());
  }

  /**
   * Stands for one argument, all of which matches a regular expression.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if it is not one
   */
  public static Wildcard matching(String regex) {
    try {
      return new Wildcard("/" + regex + "/", Pattern.compile(regex).asMatchPredicate());
    } catch (PatternSyntaxException e) {
      throw invalid(regex + " is not a regular expression: " + e.getDescription());
    }
  }

  private static ReplayException invalid(String problem) {
    return new ReplayException(ErrorCode.E_CLI_INVALID_ARG, problem);
  }

  /** Returns the program's file name. */
  public String program() {
    return program;
  }

  /** Returns the arguments as a message shows them, with {@code *} for {@link #any}. */
  public List<String> words() {
    return words;
  }

  /**
   * Returns whether a call of the program with this file name and these arguments is selected.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if a whole command line of that program was
   *     given as the pattern's program, as in {@code command("git push")}
   */
  public boolean matches(String programName, List<String> arguments) {
    if (!program.equals(programName)) {
      if (programName.equals(beforeSpace)) {
        throw invalid(
            "a pattern for "
                + programName
                + " has its program and arguments in one string, so it can match no call. Give them"
                + " apart, as in command(\"git\", \"push\", any()).");
      }
      return false;
    }
    // Bit n says that the pattern so far can account for the first n arguments.
    var reached = new BitSet();
    reached.set(0);
    for (int i = 0; i < args.size() && !reached.isEmpty(); i++) {
      Wildcard part = args.get(i);
      var next = new BitSet();
      if (part == ANY) {
        next.set(reached.nextSetBit(0), arguments.size() + 1);
      } else {
        reached.stream()
            .filter(at -> at < arguments.size() && part.test.test(arguments.get(at)))
            .forEach(at -> next.set(at + 1));
      }
      reached = next;
    }
    return reached.get(arguments.size());
  }

  /** Names the program only: arguments may hold secrets. */
  @Override
  public String toString() {
    return "CommandPattern[" + program + "]";
  }
}
