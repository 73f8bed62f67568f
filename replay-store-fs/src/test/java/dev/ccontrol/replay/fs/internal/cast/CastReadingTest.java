package dev.ccontrol.replay.fs.internal.cast;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.spi.CastCodec;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CastReadingTest {
  private static final String V2 = "{\"version\": 2, \"width\": 80, \"height\": 24}\n";
  private static final String V3 = "{\"version\": 3, \"term\": {\"cols\": 80, \"rows\": 24}}\n";

  @Test
  void importsEveryWellFormedSampleAndRefusesTheOthersWithTheirLine() throws IOException {
    List<Path> samples;
    try (Stream<Path> files = Files.list(Prerequisites.sharedData("casts"))) {
      samples = files.filter(file -> file.toString().endsWith(".cast")).toList();
    }
    assertThat(samples).hasSize(33);
    for (Path sample : samples) {
      String name = sample.getFileName().toString();
      String cast = Files.readString(sample);
      if (name.matches("v.-(broken|wrong-|invalid-(?!theme)).*")) {
        assertThatThrownBy(() -> read(cast), name)
            .hasMessageStartingWith("E_TAPE_INVALID: demo.cast, line 3: ");
      } else {
        long chunks = read(cast).exchanges().stream().mapToLong(each -> each.output().size()).sum();
        assertThat(chunks)
            .as(name)
            .isEqualTo(cast.lines().filter(line -> line.matches("\\[.*, \"o\", .*")).count());
      }
    }
  }

  @Test
  void eachInputAndResizeBeginsAnExchange() throws IOException {
    Tape tape =
        read(
            V3
                + """
            [0.1, "o", "$ "]
            # a comment
            [2, "i", "a"]
            [0.01, "o", "a"]
            [0.5, "?", "unknown"]
            [0.02, "o", "b"]
            [1, "r", "100x30"]
            [0.25, "x", "3"]
            """);

    assertThat(tape.formatVersion()).isZero();
    assertThat(tape.exchanges())
        .containsExactly(
            Exchange.of(null, chunk(100, "$ ")).withDuration(100),
            Exchange.of(new Input.Raw(Bytes.utf8("a"), Echo.NONE), chunk(10, "a"), chunk(520, "b"))
                .withDuration(530),
            Exchange.of(new Input.Resize(new TerminalSize(30, 100)))
                .withExit(ExitStatus.exited(3))
                .withDuration(250));
  }

  @Test
  void anUnknownEventMayHoldAnyDataAndItsTimeStillCounts() throws IOException {
    for (String data : List.of("{\"a\": [1]}", "[]", "7", "true", "null")) {
      String unknown = "[1, \"future\", " + data + "]\n";
      String version3 = "{\"version\": 3, \"term\": {\"cols\": 80, \"rows\": 24}}\n";
      List<Exchange> expected = List.of(Exchange.of(null, chunk(3000, "a")).withDuration(3000));

      assertThat(read(V2 + unknown + "[3, \"o\", \"a\"]").exchanges()).isEqualTo(expected);
      assertThat(read(version3 + unknown + "[2, \"o\", \"a\"]").exchanges()).isEqualTo(expected);
    }
  }

  @Test
  void castWithoutInputIsOneExchangeEvenIfItWasResized() throws IOException {
    Tape tape =
        read(
            V2
                + """
            [1, "o", "a"]
            [2, "r", "100x30"]
            [3, "m", "chapter"]
            [4, "o", "b"]
            """);

    assertThat(tape.exchanges())
        .containsExactly(
            Exchange.of(null, chunk(1000, "a"), chunk(3000, "b"))
                .withDuration(4000)
                .withAnnotation("resizes", List.of(Map.of("at_ms", 2000L, "value", "100x30")))
                .withAnnotation("markers", List.of(Map.of("at_ms", 3000L, "value", "chapter"))));
  }

  @Test
  void shortIntervalsAddUpWithoutRoundingAway() throws IOException {
    assertThat(read(V3 + "[0.0004, \"o\", \"x\"]\n".repeat(1000)).last().durationMillis())
        .isEqualTo(400);
  }

  @Test
  void eventStampedTooEarlyKeepsItsPlace() throws IOException {
    assertThat(read(V2 + "[2, \"o\", \"a\"]\n[1, \"o\", \"b\"]").last().output())
        .containsExactly(chunk(2000, "a"), chunk(0, "b"));
  }

  @Test
  void byteOrderMarkAndWindowsLineEndsChangeNothing() throws IOException {
    String cast = V3 + "\n# note\n[1, \"o\", \"é\\r\\n\"]\n";
    assertThat(read("\ufeff" + cast.replace("\n", "\r\n"))).isEqualTo(read(cast));
  }

  @Test
  void launchComesFromTheCallerThenTheCommandThenTheShell() throws IOException {
    String shell = V2.replace("}", ", \"env\": {\"SHELL\": \"/bin/zsh\"}}");
    String command = shell.replaceFirst(",", ", \"command\": \"vim 'a b'\",");

    assertThat(read(command, "ed", "x").meta())
        .isEqualTo(TapeMeta.builder("ed").args(List.of("x")).pty(TerminalSize.DEFAULT).build());
    assertThat(read(command).meta().args()).containsExactly("a b");
    assertThat(read(shell).meta().program()).isEqualTo("/bin/zsh");
    assertThat(read(V2).meta().program()).isEqualTo("sh");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ls | wc", "echo $HOME", "echo \"$HOME\"", "A=1 ls", "ls *.txt", "echo 'open"})
  void commandThatNeedsAShellGetsOne(String command) {
    assertThat(ShellCommand.split(command)).containsExactly("sh", "-c", command);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '' | a cast begins with a header
          [1, "o", "a"] | a cast begins with a header
          { | this is not JSON
          {"version": 1, "width": 80, "height": 24} | "version" must be 2 or 3
          {"version": 3, "width": 80, "height": 24} | term.rows is missing
          {"version": 2, "width": 0, "height": 24} | a terminal cannot have 24 rows and 0 columns
          """)
  void badHeaderIsRefusedWithItsCause(String header, String cause) {
    assertThatThrownBy(() -> read(header))
        .hasMessageStartingWith("E_TAPE_INVALID: demo.cast, line 1: " + cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [1, "i", hunter2] | this is not JSON
          [1, "o", "a"] [2, "o", "b"] | this is not JSON
          [1e999, "o", "a"] | an event's time must be
          [1, "r", "0x0"] | a terminal cannot have
          [1, "x", "256"] | an exit status must be
          [1, "x", "hunter2"] | an exit status must be
          """)
  void badEventIsRefusedWithoutBeingQuoted(String event, String cause) {
    assertThatThrownBy(() -> read(V3 + "\n" + event))
        .hasMessageStartingWith("E_TAPE_INVALID: demo.cast, line 3: " + cause)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void otherEncodingsAreRefusedNotGarbled() {
    var latin1 = new ByteArrayInputStream((V2 + "[1, \"o\", \"café\"]").getBytes(ISO_8859_1));
    assertThatThrownBy(() -> new JsonCastCodec().read("demo.cast", latin1, List.of()))
        .hasMessageStartingWith("E_TAPE_INVALID: demo.cast, line 2: this is not UTF-8");
  }

  @Test
  void castPastTheSizeLimitIsRefused() {
    var huge = new ByteArrayInputStream(new byte[CastCodec.MAX_BYTES + 1]);
    assertThatThrownBy(() -> new JsonCastCodec().read("demo.cast", huge, List.of()))
        .hasMessage("E_TAPE_INVALID: demo.cast is larger than 64 MiB; import a shorter recording");
  }

  private static Chunk chunk(long delay, String text) {
    return new Chunk(delay, Channel.STDOUT, Bytes.utf8(text));
  }

  private static Tape read(String cast, String... command) throws IOException {
    return new JsonCastCodec()
        .read("demo.cast", new ByteArrayInputStream(cast.getBytes(UTF_8)), List.of(command));
  }
}
