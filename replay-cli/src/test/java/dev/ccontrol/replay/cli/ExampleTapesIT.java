package dev.ccontrol.replay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.cli.testing.Result;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tapes in the project's {@code tapes} folder, played where their programs cannot be found. */
class ExampleTapesIT {
  private static final Path TAPES = Prerequisites.projectRoot().resolve("tapes");

  @TempDir Path temporary;

  @Test
  void everyExampleReplays() throws IOException {
    Ccontrol cli = Ccontrol.in(temporary).withoutPrograms();
    var played = new TreeSet<String>();
    played.addAll(play(cli, "select 6 * 7;\n", "42\n", "sqlite3"));
    played.addAll(play(cli, "", " Add a greeting\n", "git", "log", "--oneline"));
    played.addAll(play(cli, "select 6 * 7;\n", "42\r\n", "--pty", "sqlite3"));
    played.addAll(play(cli, "select 6 * 7;\n.quit\n", "42\r\n", "--pty", "sqlite3"));
    played.addAll(
        play(
            cli,
            "create table users(name);\nselect count(*) from users;\ninsert into users values ('Ada');\nselect count(*) from users;\n",
            "\r1\r\n",
            "--pty",
            "sqlite3"));
    played.addAll(
        play(
            cli,
            "2 ** 10\nprint(\"héllo, 世界\")\nexit()\n",
            "\nhéllo, 世界\r\n",
            "--pty",
            "python3",
            "-q"));

    try (Stream<Path> files = Files.walk(TAPES)) {
      assertThat(
              files
                  .map(file -> TAPES.relativize(file).toString())
                  .filter(name -> name.endsWith(".json5")))
          .containsExactlyInAnyOrderElementsOf(played);
    }
  }

  /** Returns the tapes that had a hit. */
  private static List<String> play(Ccontrol cli, String input, String answer, String... command) {
    var args =
        new ArrayList<>(
            List.of("play", "--tapes", TAPES.toString(), "--strict", "--log-level", "debug"));
    args.addAll(List.of(command));
    Result result = cli.withStdin(input).run(args.toArray(new String[0])).expectExit(0);
    assertThat(result.out()).contains(answer);
    assertThat(result.err()).doesNotContain("warning");
    return Pattern.compile("(\\S+)] hit: ")
        .matcher(result.err())
        .results()
        .map(hit -> hit.group(1))
        .toList();
  }
}
