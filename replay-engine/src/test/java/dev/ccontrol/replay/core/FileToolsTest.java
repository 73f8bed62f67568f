package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.fake.FakePrograms;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeTools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the tools that only read or rewrite tapes do with a tape's files. */
class FileToolsTest {
  private static final List<String> ALL = List.of();
  private static final String DIGEST = "{digest: '" + "0123456789abcdef".repeat(2) + "'}";

  @TempDir Path temporary;
  private TapeFolder tapes;

  @BeforeEach
  void useAnEmptyFolder() {
    tapes = new TapeFolder(temporary, new FakePrograms());
  }

  private TapeTools tools() {
    return tapes.builder().build().tapes();
  }

  private void write(String name, String reads, String files) throws IOException {
    tapes.write(
        "tool/" + name + ".json5",
        "{formatVersion: 2, meta: {program: 'tool', kind: 'pipes', reads: {%s}}, exchanges: [{files: [%s], exit: {code: 0}}]}"
            .formatted(reads, files));
  }

  @Test
  void showAndListNameWhatIsGivenAndWhatIsWritten() throws IOException {
    write(
        "a",
        "'in.sql': " + DIGEST,
        """
        {path: 'run', text: 'one\\n\\u001b[31mtwo\\u0007\\n', executable: true},
        {path: 'keys', folder: true, mode: '700'},
        {path: 'now', before: {link: 'old'}, link: 'new'},
        {path: 'gone', before: %s, removed: true},
        {path: 'data', gzip_b64: 'H4sIAAAAAAACA2NgZAIAf4lUCAMAAAA='}
        """
            .formatted(DIGEST));
    assertThat(tools().show("tool/a"))
        .isEqualTo(
            """
        $ tool
        # pipes
        # given in.sql (digest 0123456789ab)
        [0] start
          > made run (text, executable)
          | one
          | two\\x07
          > made keys (folder, mode 700)
          > changed now (link to new; was link to old)
          > removed gone (digest 0123456789ab)
          > made data (3 bytes, SHA-256 ae4b3280e56e)
        [exit code 0]""");
    assertThat(tools().list(ALL).get(0).files()).isEqualTo(5);
  }

  @Test
  void diffComparesWrittenAndGivenFiles() throws IOException {
    write("a", "", "{path: 'out', text: 'same\\nold\\n'}");
    write("b", "", "{path: 'out', text: 'same\\nnew\\n'}");
    write("c", "'in': " + DIGEST, "{path: 'out', text: 'same\\nnew\\n'}");
    assertThat(tools().diff("tool/a", "tool/b").orElseThrow())
        .contains("-  | old\\n", "+  | new\\n");
    assertThat(tools().diff("tool/b", "tool/c").orElseThrow()).contains("+# given in");
    assertThat(tools().diff("tool/b", "tool/b")).isEmpty();
  }

  @Test
  void minimizeKeepsTapesThatDifferOnlyInTheirFiles() throws IOException {
    write("a", "", "{path: 'out', text: 'old'}");
    write("b", "", "{path: 'out', text: 'new'}");
    assertThat(tools().minimize(ALL))
        .noneMatch(report -> report.outcome() == TapeReport.Outcome.REMOVED);
    assertThat(tools().validate(ALL))
        .singleElement()
        .matches(problem -> problem.id().equals("tool/b.json5"));

    write("b", "", "{path: 'out', text: 'old'}");
    tools().minimize(ALL);
    assertThat(tools().show(tools().list(ALL).get(0).id())).contains("| old");
    assertThat(tapes.files()).hasSize(1);
  }

  @Test
  void validateFindsPathsThatNoReplayWrites() throws IOException {
    write(
        "a",
        "",
        """
        {path: '../up', text: ''}, {path: 'repo/.git/config', text: ''}, {path: 'repo/.git', folder: true},
        {path: '/etc/motd', text: ''}, {path: 'big', before: {digest: 'unread'}, text: ''}, {path: 'a..b', text: ''}
        """);
    assertThat(tools().validate(ALL))
        .map(problem -> problem.fatal() + " " + problem.message().split("\"", -1)[1])
        .containsExactly("true ../up", "false /etc/motd", "true big", "true repo/.git/config");
  }
}
