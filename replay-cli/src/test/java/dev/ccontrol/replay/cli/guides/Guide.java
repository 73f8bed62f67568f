package dev.ccontrol.replay.cli.guides;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A page of the manual, as a bash script that follows it and a check of what that script printed.
 *
 * <ul>
 *   <li>A code block after a sentence that ends in {@code as `NAME`:} is saved under that name.
 *   <li>In a {@code console} block, a line that begins with {@code $} is a command. The lines up to
 *       the next one are all of its stdout and stderr, without colours and trailing spaces.
 *   <li>An ellipsis stands for any text in its line, or for any lines if it is alone.
 *   <li>A command must fail if the page shows an error code for it, and succeed otherwise.
 * </ul>
 *
 * <p>This file uses only the JDK, so that {@code java Guide.java PAGE} follows a page in the
 * current folder.
 */
final class Guide {
  private static final String ANY = "…";
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)(?:\\bas\\s`([^`\n]+)`:\n\n)?^```(\\w*)\n(.*?)^```$");
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)");
  private static final Pattern ERROR_CODE = Pattern.compile("\\bE_[A-Z_]+:");

  /** The script follows each command's output with its exit status between two NUL bytes. */
  private static final Pattern OUTCOME = Pattern.compile("([^\0]*)\0(\\d+)\0");

  private static final String REPORT_STATUS =
      "guide_status=$?; printf '\\0%s\\0' $guide_status; (exit $guide_status)\n";

  private record Command(long line, String text, String shown) {}

  private final String name;
  private final List<Command> commands = new ArrayList<>();
  private final StringBuilder script = new StringBuilder("exec 2>&1 </dev/null\n");

  Guide(String name, String page) {
    this.name = name;
    for (Matcher block = BLOCK.matcher(page); block.find(); ) {
      if (block.group(1) != null) {
        script.append(
            "mkdir -p \"$(dirname '%1$s')\"; cat >'%1$s' <<'END OF FILE'\n%2$sEND OF FILE\n"
                .formatted(block.group(1), block.group(3)));
      } else if (block.group(2).equals("console")) {
        Matcher command = COMMAND.matcher(page).region(block.start(3), block.end(3));
        while (command.find()) {
          long line = page.substring(0, command.end(1)).lines().count();
          commands.add(new Command(line, command.group(1), command.group(2)));
          script.append(command.group(1)).append('\n').append(REPORT_STATUS);
        }
      }
    }
    if (commands.isEmpty()) {
      throw new IllegalArgumentException(name + " has no commands");
    }
  }

  static Guide read(Path page) throws IOException {
    return new Guide(page.getFileName().toString(), Files.readString(page));
  }

  String script() {
    return script.toString();
  }

  /** Describes each command whose outcome in the script's output is not what the page shows. */
  List<String> disagreements(String output) {
    var found = new ArrayList<String>();
    Matcher outcome = OUTCOME.matcher(output);
    for (Command command : commands) {
      String place = name + ":" + command.line() + ": $ " + command.text() + "\n";
      if (!outcome.find()) {
        found.add(place + "The script ended here:\n" + output.replaceAll("(?s).*\0", ""));
        break;
      }
      String printed = plain(outcome.group(1));
      boolean failed = !outcome.group(2).equals("0");
      if (failed != ERROR_CODE.matcher(command.shown()).find()
          || !pattern(command.shown()).matcher(printed).matches()) {
        found.add(
            "%s--- The page shows:\n%s--- The command exited with %s, and printed:\n%s"
                .formatted(place, command.shown(), outcome.group(2), printed));
      }
    }
    return found;
  }

  private static String plain(String output) {
    return output
        .replaceAll("\\e\\[[\\d;]*m", "")
        .lines()
        .map(line -> line.stripTrailing() + "\n")
        .collect(joining());
  }

  private static Pattern pattern(String shown) {
    return Pattern.compile(
        shown
            .lines()
            .map(line -> line.equals(ANY) ? "(?s:.*)(?m:^|\\z)" : line(line))
            .collect(joining()));
  }

  private static String line(String shown) {
    return Stream.of(shown.split(ANY, -1)).map(Pattern::quote).collect(joining(".*", "", "\n"));
  }

  /** Follows the page that the argument names, and exits with 1 if it shows something else. */
  public static void main(String[] args) throws IOException {
    Guide guide = read(Path.of(args[0]));
    Path script = Files.writeString(Files.createTempFile("guide", ".sh"), guide.script());
    Process bash = new ProcessBuilder("bash", script.toString()).start();
    String output = new String(bash.getInputStream().readAllBytes(), UTF_8);
    Files.delete(script);
    List<String> disagreements = guide.disagreements(output);
    disagreements.forEach(System.err::println);
    System.exit(disagreements.isEmpty() ? 0 : 1);
  }
}
