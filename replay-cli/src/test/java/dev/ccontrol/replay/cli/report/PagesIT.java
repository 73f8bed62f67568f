package dev.ccontrol.replay.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.cli.testing.Ccontrol;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.RunOptions;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The baseline commands, and their pages in a real browser. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PagesIT {
  private static final String MARKUP = "</script><img src=x onerror=\"window.ran=1\"></template>";
  private static final String PROGRAM =
      """
      printf '\\033]0;%%s\\007%%s\\n' "$1" "$1"
      printf '\\033[38;2;1;2;3m名前\\033[0m? '; read name
      echo "hello $name, 名 %s"; read bye
      """;

  @TempDir static Path root;
  private static Ccontrol cli;
  private static Browser browser;

  @BeforeAll
  static void makeABaselineAndChangeTheProgram() throws IOException {
    browser = new Browser(Files.createDirectory(root.resolve("browser")));
    cli = Ccontrol.in(root);
    Path script = cli.write("program", PROGRAM.formatted("no. 1"));
    Policy policy =
        Policy.builder()
            .isolation(Policy.Isolation.NONE)
            .acknowledge(Policy.Risk.values())
            .allowExecutable(Path.of("/bin/sh"))
            .allowShell(true)
            .allowWrite(cli.folder())
            .build();
    Scenario scenario =
        Scenario.of(
            MARKUP,
            RunSpec.of(policy, "/bin/sh", script.toString(), MARKUP),
            Step.of(
                MARKUP,
                Action.waitFor(Condition.screenContains("?")),
                Assertion.screenContains(MARKUP)),
            Step.of("answer", Action.text("Ada\n"), Assertion.screenContains("hello Ada")),
            Step.of("leave", Action.key("Enter"), Assertion.exitCode(0)));
    try (Replay replay = Replay.builder().environment(Map.of()).build()) {
      replay
          .runScenario(
              scenario, RunOptions.DEFAULT.withArtifacts(cli.folder().resolve("base"), false))
          .orThrow();
      var failing =
          Scenario.of(
              "failing",
              scenario.run(),
              scenario.steps().get(0),
              Step.of("look", Action.observe(), Assertion.screenContains("absent"))
                  .withTimeout(Duration.ofMillis(10))
                  .withRetries(1),
              scenario.steps().get(2));
      replay.runScenario(
          failing, RunOptions.DEFAULT.withArtifacts(cli.folder().resolve("failed"), false));
    }
    cli.write("program", PROGRAM.formatted("no. 2"));
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  private static void open(String page) throws IOException {
    browser.open(cli.folder().resolve(page));
  }

  private static void assertOutputStayedText() throws IOException {
    assertThat(browser.texts("figure .row:first-child")).contains(MARKUP);
    assertThat(browser.eval("document.images.length + ' ' + window.ran")).isEqualTo("0 undefined");
    assertThat(browser.events("Network.requestWillBeSent")).hasSize(1);
    assertThat(browser.events("Log.entryAdded")).isEmpty();
    assertThat(browser.events("Runtime.exceptionThrown")).isEmpty();
    // Even markup that got into the page could not run.
    assertThat(
            browser.eval(
                "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'})); String(window.ran)"))
        .isEqualTo("undefined");
  }

  @Test
  void theTraceStepsWithTheArrowKeysPlaysAndPauses() throws IOException {
    cli.run("trace", "--artifacts", "base").expectExit(0);
    open("trace.html");

    assertThat(browser.texts("#timeline b")).isEqualTo(MARKUP + "|answer|leave|End");
    assertThat(browser.texts("#screen")).contains("名前?").doesNotContain("hello");
    assertThat(browser.eval("getComputedStyle(document.querySelector('#screen .w2')).color"))
        .isEqualTo("rgb(1, 2, 3)");
    browser.press("ArrowRight");
    assertThat(browser.texts("#screen")).contains("hello Ada");
    assertThat(browser.texts("#details section:not([hidden]) .passed"))
        .isEqualTo("screen_contains \"hello Ada\"");
    assertThat(browser.texts("#plain .current")).isEqualTo("Ada\nhello Ada, 名 no. 1\n");
    browser.press("ArrowLeft");
    assertThat(
            browser.eval(
                "play.click(); const during = play.textContent; play.click(); during + play.textContent"))
        .isEqualTo("PausePlay");
    assertThat(browser.eval("new Promise(done => setTimeout(() => done(counter.value), 700))"))
        .isEqualTo("1 / 4");
    browser.press(" ");
    browser.await("counter.value === '4 / 4'");
    assertThat(browser.texts("#play")).isEqualTo("Play");
    assertOutputStayedText();
  }

  @Test
  void theTraceOfAFailedRunOpensAtTheFailure() throws IOException {
    cli.run("trace", "--artifacts", "failed", "-o", "pages/failed.html").expectExit(0);
    open("pages/failed.html");

    assertThat(browser.texts("[aria-current=true] b")).isEqualTo("look (attempt 2)");
    assertThat(browser.texts("#details section:not([hidden]) .failed p"))
        .isEqualTo("the screen does not contain \"absent\"");
    assertThat(browser.texts("#timeline .skipped b")).isEqualTo("leave");
  }

  @Test
  void aTapeHasATraceTooWhichOpensInTheUsersBrowser() throws IOException {
    Path opener =
        Files.setPosixFilePermissions(
            cli.write("opener", "#!/bin/sh\ncp \"$1\" opened.html\n"),
            PosixFilePermissions.fromString("rwx------"));
    cli.withEnv("BROWSER", opener.toString())
        .run("trace", "base/tapes/run.json5", "--output", "tape.html", "--open")
        .expectExit(0);
    open("opened.html");

    assertThat(browser.texts("#timeline code")).contains("type \"Ada\\r\"", "exit code 0");
    assertThat(browser.texts("#screen")).doesNotContain("hello");
    browser.press("End");
    assertThat(browser.texts("#screen")).contains("hello Ada");
    assertOutputStayedText();
  }

  @Test
  void theReportMarksJustTheChangedCellOnBothSides() throws IOException {
    assertThat(cli.run("replay-report", "--baseline", "base").expectExit(10).err())
        .contains("run 'ccontrol replay --baseline base' first");
    var json = new ObjectMapper();
    var error =
        json.readTree(cli.run("replay", "--artifacts", "base", "--json").expectExit(11).out());
    var report =
        json.readTree(
            cli.run("replay-report", "--baseline", "base", "--output", "report.html", "--json")
                .expectExit(0)
                .out());
    open("report.html");

    assertThat(error.at("/context/kind").asText()).isEqualTo("snapshot");
    assertThat(report.at("/diff/message")).isEqualTo(error.get("message"));
    assertThat(cli.folder().resolve(report.get("dir").asText()).resolve("diff.json")).exists();
    assertThat(browser.texts(".pair:first-child h2"))
        .isEqualTo("After step 2: answer 1 cell differs");
    assertThat(browser.texts(".pair:first-child .changed")).isEqualTo("1|2");
    assertThat(
            browser.eval(
                "{ const [a, b] = [...document.querySelectorAll('figure')].map(each => each.getBoundingClientRect()); a.top === b.top && a.right < b.left }"))
        .isEqualTo("true");
    assertOutputStayedText();
  }

  @Test
  void thePolicyFlagsApplyToTheBaselinesPolicy() {
    assertThat(cli.run("replay", "--baseline", "base", "--no-sandbox").expectExit(2).err())
        .contains("--ack-unsafe-sandbox");
  }

  @Test
  void replayExplainsItsSettingsAndRefusesThoseThatClash() {
    assertThat(
            cli.run(
                    "replay",
                    "--baseline",
                    "base",
                    "--explain",
                    "--normalize",
                    "run_id",
                    "--normalize",
                    "events")
                .expectExit(0)
                .out())
        .isEqualTo(
            "{\"strict\":false,\"filters\":[\"run_id\",\"events\"],\"rules\":[],\"source\":\"cli\"}\n");
    cli.run("replay", "--baseline", "base", "--strict", "--normalize", "events").expectExit(12);
    cli.run("replay", "--baseline", "base", "--normalize", "all,events").expectExit(12);
  }
}
