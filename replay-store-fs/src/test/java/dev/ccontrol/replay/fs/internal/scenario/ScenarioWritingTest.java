package dev.ccontrol.replay.fs.internal.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Assertion;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.scenario.MouseAction.Button;
import dev.ccontrol.replay.scenario.MouseAction.Direction;
import dev.ccontrol.replay.scenario.MouseAction.Modifier;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.Target;
import dev.ccontrol.replay.spi.ScenarioFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioWritingTest {
  private static final ScenarioFormat.Review STRICT =
      new ScenarioFormat.Review() {
        @Override
        public void warn(String message) {
          throw new AssertionError(message);
        }
      };

  private static final Scenario SMALL =
      Scenario.of(
          "edit",
          RunSpec.of(Policy.DEFAULT, "vim", "a b"),
          Step.of("step-1", Action.text("ihi\r"), Assertion.screenContains("hi")),
          Step.of("step-2", Action.click(Target.text("hi"))).withTimeout(Duration.ofSeconds(1)));

  @TempDir Path folder;
  private final ScenarioFiles files = new ScenarioFiles();

  @ParameterizedTest
  @ValueSource(strings = {"s.yaml", "s.json"})
  void whatIsWrittenReadsBackEqual(String name) {
    List<String> texts =
        List.of(
            "",
            "null",
            "~",
            "010",
            "no",
            " a: b #c ",
            "'\"\\",
            "\0\033\r\n\t\177",
            "\u0085\u2028\ufeff\u00a0",
            "世界 😀",
            "{{x}}",
            "two  words ".repeat(60));
    var steps = new ArrayList<Step>();
    for (String text : texts) {
      steps.add(Step.of(text, Action.paste(text), Assertion.screenMatches(text)).withRetries(1));
    }
    for (Action action :
        List.of(
            Action.key(","),
            Action.key("1"),
            Action.focus(false),
            Action.hover(Target.cell(1, 2)),
            Action.scroll(Direction.UP, 1),
            Action.waitFor(Condition.screenQuiet(Duration.ofMillis(5))),
            new MouseAction.Scroll(Direction.LEFT, 3, Target.text("a"), Set.of(Modifier.ALT)),
            new MouseAction.Drag(Target.cell(0, 0), Target.text("b", 1), Button.MIDDLE, Set.of()),
            new MouseAction.Click(Target.cell(3, 4), Button.RIGHT, 2, Set.of(Modifier.values())),
            Action.terminate())) {
      steps.add(Step.of("step-" + (steps.size() + 1), action));
    }
    for (Policy policy :
        List.of(
            Policy.DENY_ALL,
            Policy.DEFAULT,
            Policy.DEFAULT.toBuilder().setEnv("no", "1").build())) {
      var run = RunSpec.of(policy, "vim", texts.toArray(String[]::new)).withCwd(folder);
      var scenario = new Scenario("yes", "two\nlines", run, steps);
      files.writeScenario(scenario, folder.resolve(name), true);
      assertThat(files.readScenario(folder.resolve(name), STRICT)).isEqualTo(scenario);
    }
  }

  @Test
  void yamlLeavesOutTheDefaults() {
    files.writeScenario(SMALL, folder.resolve("new/s.yml"), false);
    assertThat(folder.resolve("new/s.yml"))
        .content(UTF_8)
        .isEqualTo(
            """
            scenario_version: 1
            metadata:
              name: edit
            run:
              command: vim
              args: [a b]
              initial_size: {rows: 24, cols: 80}
            steps:
              - action: {type: text, payload: {text: "ihi\\r"}}
                assert:
                  - {type: screen_contains, payload: {text: "hi"}}
              - action: {type: click, payload: {text: "hi"}}
                timeout_ms: 1000
            """);
  }

  @Test
  void aFileIsReplacedOnlyOnRequest() throws IOException {
    Path file = Files.writeString(folder.resolve("s.yaml"), "mine");
    assertThatThrownBy(() -> files.writeScenario(SMALL, file, false))
        .hasMessageContaining("exists already");
    assertThat(file).hasContent("mine");
    assertThat(folder.toFile().list()).containsExactly("s.yaml");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: click                             | must have either text
          type: click, text: a, row: 1, col: 1    | must have either text
          type: click, row: 1                     | action.col is missing
          type: click, text: ""                   | must not be empty
          type: click, text: a, count: 0          | count must be from 1 to 1000
          type: click, text: a, modifiers: [meta] | must be one of shift, alt, ctrl
          type: drag, from: {text: a}             | action.to is missing
          type: scroll, direction: sideways       | must be one of up, down, left, right
          type: focus                             | action.focused is missing
          """)
  void aMalformedMouseActionNamesItsField(String action, String problem) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.yaml"), "run: {command: x}\nsteps: [{action: {" + action + "}}]");
    assertThatThrownBy(() -> files.readScenario(file, STRICT)).hasMessageContaining(problem);
  }
}
