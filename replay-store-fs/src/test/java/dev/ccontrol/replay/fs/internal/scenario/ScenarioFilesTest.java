package dev.ccontrol.replay.fs.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.fs.internal.writer.JsonWriter;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.Condition;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.spi.ScenarioFormat;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioFilesTest {
  private static final String RUN = "run: {command: /bin/cat}\n";

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();
  private final ScenarioFormat.Review review =
      new ScenarioFormat.Review() {
        @Override
        public void key(String name) {}

        @Override
        public void pattern(String pattern) {}

        @Override
        public void warn(String message) {
          warnings.add(message);
        }
      };

  private Scenario read(String name, String text) throws IOException {
    return read(Files.writeString(folder.resolve(name), text));
  }

  private Scenario read(Path file) {
    return new ScenarioFiles().readScenario(file, review);
  }

  @ParameterizedTest
  @ValueSource(strings = {"s.json", "s.yaml"})
  void aWrittenScenarioReadsBackEqual(String name) throws IOException {
    assertThat(read(name, JsonWriter.pretty(Samples.EVERYTHING))).isEqualTo(Samples.EVERYTHING);
    assertThat(warnings).isEmpty();
  }

  @Test
  void whatIsLeftOutGetsItsDefault() throws IOException {
    assertThat(read("s.yml", RUN + "steps:\n- action: {type: terminate}\n"))
        .isEqualTo(
            Scenario.of(
                "s.yml",
                RunSpec.of(Policy.DEFAULT, "/bin/cat"),
                Step.of("step-1", Action.terminate())));
  }

  @Test
  void yamlScalarsStayAsTypedAndAliasesAreExpanded() throws IOException {
    Scenario scenario =
        read(
            "s.yaml",
            """
        run: {command: /bin/cat, args: [yes, off, 010, 1.50, true]}
        steps:
        - &first {id: 1111111122223333AAAA555555555555, action: {type: key, payload: {key: n}}, retries: 2}
        - {<<: *first, id: 7}
        """);
    assertThat(scenario.run().args()).containsExactly("yes", "off", "010", "1.50", "true");
    Step first = Step.of("11111111-2222-3333-aaaa-555555555555", Action.key("n")).withRetries(2);
    assertThat(scenario.steps())
        .containsExactly(first, Step.of("7", Action.key("n")).withRetries(2));
  }

  @Test
  void waitsMayBeWrittenInTheirShortForms() throws IOException {
    Scenario scenario =
        read(
            "s.yaml",
            RUN
                + """
        steps:
        - action: {type: wait, payload: {timeout_ms: 20}}
        - action: {type: wait, payload: {condition: {type: regex_match, pattern: x}}}
        - action: {type: wait, payload: {condition: {type: cursor_at, row: 1, col: 2}}}
        """);
    assertThat(scenario.steps())
        .map(Step::action)
        .containsExactly(
            Action.pause(Duration.ofMillis(20)),
            Action.waitFor(Condition.screenMatches("x")),
            Action.waitFor(Condition.cursorAt(1, 2)));
  }

  @ParameterizedTest
  @CsvSource({"s.json,UTF-8", "s.json,UTF-16LE", "s.yaml,UTF-8", "s.yaml,UTF-16LE"})
  void aFileSavedOnWindowsReadsTheSame(String name, String charset) throws IOException {
    String text = "\ufeff" + JsonWriter.pretty(Samples.EVERYTHING).replace("\n", "\r\n");
    assertThat(read(Files.writeString(folder.resolve(name), text, Charset.forName(charset))))
        .isEqualTo(Samples.EVERYTHING);
  }

  @Test
  void aPolicyFileIsFoundBesideTheScenario() throws IOException {
    Files.writeString(
        folder.resolve("beside.json"),
        "{\"policy_version\": 3, /* why */ \"network\": \"enabled\",}");
    assertThat(
            read("s.yaml", "run: {command: /bin/cat, policy: {path: ./beside.json}}\nsteps: []")
                .run()
                .policy())
        .isEqualTo(Policy.builder().network(true).build());
  }

  @Test
  void aMisspeltFieldIsPointedOut() throws IOException {
    read("s.yaml", RUN + "steps:\n- action: {type: observe}\n  asserts: []\n");
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("s.yaml:4: steps[0].asserts is ignored", "assert,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
      - action: {type: tap} → E_PROTOCOL → :3: steps[0].action.type must be one of key, text
      - action: {type: text, payload: {}} → E_PROTOCOL → :3: steps[0].action.payload.text is missing
      - action: {type: resize, rows: 501, cols: 1} → E_PROTOCOL → steps[0].action.rows must be from 1 to 500, not 501
      - {action: {type: observe}, timeout_ms: 5s} → E_PROTOCOL → steps[0].timeout_ms must be a whole number from 0, not "5s"
      - {action: {type: observe}, retries: 1, retries: 2} → E_PROTOCOL → :3: the field "retries" is given twice
      - {action: {type: observe}, assert: [{type: has}]} → E_ASSERTION_FAILED → :3: steps[0].assert[0].type must be one of
      - {action: {type: observe}, assert: [{type: cell_style, row: 0, col: 0}]} → E_ASSERTION_FAILED → compares nothing
      - {action: [ → E_PROTOCOL → :3: not valid YAML
      - &loop [*loop] → E_PROTOCOL → nested more than 32 deep
      """)
  void aFaultIsNamedWithItsFileLineAndField(String step, ErrorCode code, String message) {
    assertThatThrownBy(() -> read("s.yaml", RUN + "steps:\n" + step))
        .hasMessageStartingWith(code + ": " + folder.resolve("s.yaml"))
        .hasMessageContaining(message);
  }

  @Test
  void brokenJsonIsNamedWithItsLine() {
    assertThatThrownBy(() -> read("s.json", "{\n\"run\": {\n\"command\" 1}}"))
        .hasMessageContaining("s.json:3: not valid JSON");
    assertThatThrownBy(() -> read("s.json", "{\n\"run\": ["))
        .hasMessageContaining("s.json:2: not valid JSON");
    assertThatThrownBy(() -> read("s.json", "{} {}"))
        .hasMessageContaining("more text after the end");
    assertThatThrownBy(() -> read("s.json", " ")).hasMessageContaining("is empty");
    assertThatThrownBy(() -> read(folder.resolve("none.json"))).hasMessageStartingWith("E_IO");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          {"a": "\\d+"} → a string has an escape that JSON lacks
          {"a": NaN}    → a value here is not a number
          {"a": 0x10}   → a value here is not a number
          {"a": 010}    → a value here is not a number
          {"a": 'b'}    → put text in double quotes
          {a: 1}        → this field's name must be put in quotes
          """)
  void whatOnlyJson5AllowsIsRefusedInJson(String text, String cause) {
    assertThatThrownBy(() -> read("s.json", text))
        .hasMessageContaining("s.json:1: not valid JSON: " + cause);
  }

  @Test
  void aNoBreakSpaceInBrokenYamlIsPointedOut() {
    assertThatThrownBy(() -> read("s.yaml", "# pasted\nscenario_version:\u00a01\nrun:\n"))
        .hasMessageContaining("line 2 has a no-break space");
  }

  @Test
  void inputPastALimitIsRefused() {
    var bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
    for (int i = 1; i < 12; i++) {
      bomb.append("a")
          .append(i)
          .append(": &a")
          .append(i)
          .append(" [")
          .append(("*a" + (i - 1) + ", ").repeat(9))
          .append("]\n");
    }
    assertThatThrownBy(() -> read("s.yaml", bomb.toString()))
        .hasMessageContaining("aliases are expanded");
    assertThatThrownBy(() -> read("s.yaml", "a: b\nc: " + "x".repeat(8_000_000)))
        .hasMessageContaining("s.yaml:2: the line is over YAML's limit of 128 KiB");
    assertThatThrownBy(() -> read("s.json", "[".repeat(100_000)))
        .hasMessageContaining("nested more than 32");
    assertThatThrownBy(() -> read("s.yaml", "[".repeat(100_000)))
        .hasMessageContaining("Nesting Depth");
    assertThatThrownBy(() -> read("s.json", " ".repeat((8 << 20) + 1)))
        .hasMessageContaining("larger than 8 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"audio-extractor-help.json", "audio-extractor-inline.json"})
  void ptyboxExampleScenariosLoad(String name) {
    assertThat(
            read(Prerequisites.sharedData("ptybox/examples/" + name))
                .run()
                .policy()
                .exec()
                .allowedExecutables())
        .containsExactly(Path.of("/tmp/audio-extractor"));
    assertThat(warnings).isEmpty();
  }
}
