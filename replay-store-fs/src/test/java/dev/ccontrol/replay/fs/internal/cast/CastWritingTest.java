package dev.ccontrol.replay.fs.internal.cast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.cast.CastVersion;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.testing.Prerequisites;
import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CastWritingTest {
  private static final Tape SQLITE =
      Tape.of(
          TapeMeta.builder("sqlite3")
              .args(List.of("my db"))
              .pty(new TerminalSize(10, 40))
              .createdAt("2026-01-05T10:00:00Z")
              .build(),
          List.of(
              Exchange.of(null, new Chunk(4, Channel.STDOUT, Bytes.utf8("> "))),
              Exchange.of(new Input.Line("select 'é';", Echo.FULL), Chunk.of("é\r\n> ")),
              Exchange.of(new Input.Resize(new TerminalSize(20, 50))),
              Exchange.of(new Input.Eof()).withExit(ExitStatus.exited(2)).withDuration(7)));

  @Test
  void version2CountsFromTheStart() throws IOException {
    assertThat(write(SQLITE, CastVersion.V2))
        .isEqualTo(
            """
            {"version":2,"width":40,"height":10,"timestamp":1767607200,"command":"sqlite3 'my db'"}
            [0.004,"o","> "]
            [0.504,"i","select 'é';\\r"]
            [0.504,"o","select 'é';\\r\\n"]
            [0.504,"o","é\\r\\n> "]
            [0.604,"r","50x20"]
            [0.704,"i","\\u0004"]
            """);
  }

  @Test
  void version3CountsIntervalsAndEndsWithTheExitStatus() throws IOException {
    assertThat(write(SQLITE, CastVersion.V3))
        .startsWith("{\"version\":3,\"term\":{\"cols\":40,\"rows\":10},")
        .endsWith("[0.100,\"r\",\"50x20\"]\n[0.100,\"i\",\"\\u0004\"]\n[0.007,\"x\",\"2\"]\n");
  }

  @Test
  void outputOnPipesGetsTheCarriageReturnsThatATerminalWouldAdd() throws IOException {
    var meta = TapeMeta.builder("git").kind(TapeKind.PIPES).build();
    var exchange =
        Exchange.of(null, Chunk.of("a\nb\r\n"), new Chunk(0, Channel.STDERR, Bytes.utf8("c\n")));
    assertThat(shown(Tape.of(meta, List.of(exchange)))).isEqualTo("a\r\nb\r\nc\r\n");
  }

  @Test
  void characterCutBetweenChunksIsWrittenWhole() throws IOException {
    Chunk[] chunks =
        Stream.of("a\342\202", "\254\377", "\342")
            .map(bytes -> new Chunk(0, Channel.STDOUT, Bytes.ofLatin1(bytes)))
            .toArray(Chunk[]::new);
    assertThat(shown(SQLITE.withExchanges(List.of(Exchange.of(null, chunks)))))
        .isEqualTo("a€\ufffd\ufffd");
  }

  @Test
  void castWithoutInputSurvivesImportAndExport() throws IOException {
    String cast =
        """
        {"version":3,"term":{"cols":80,"rows":24},"command":"echo 'it'\\\\''s' ''","title":"Demo"}
        [0.500,"o","hello "]
        [0.250,"m",""]
        [0.250,"r","100x30"]
        [1.000,"o","🙂"]
        [0.100,"x","1"]
        """;
    assertThat(read(cast).meta().args()).containsExactly("it's", "");
    assertThat(write(read(cast), CastVersion.V3)).isEqualTo(cast);
  }

  @Test
  void asciinemaPlaysAnExportedCast(@TempDir Path folder) throws Exception {
    Path cast = Files.writeString(folder.resolve("sqlite.cast"), write(SQLITE, CastVersion.V2));
    var play =
        new ProcessBuilder(
            Prerequisites.program("asciinema").toString(),
            "play",
            "--speed",
            "100",
            cast.toString());
    play.environment().put("ASCIINEMA_CONFIG_HOME", folder.toString());
    play.environment().put("LC_ALL", "C.UTF-8");
    Process player = play.redirectErrorStream(true).start();

    assertThat(new String(player.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("> select 'é';\r\né\r\n> ");
    assertThat(player.waitFor()).isZero();
  }

  private static String shown(Tape tape) throws IOException {
    return read(write(tape, CastVersion.V2)).last().bytes(Channel.STDOUT).text();
  }

  private static Tape read(String cast) throws IOException {
    return new JsonCastCodec()
        .read("demo.cast", new ByteArrayInputStream(cast.getBytes(UTF_8)), List.of());
  }

  private static String write(Tape tape, CastVersion version) throws IOException {
    var out = new ByteArrayOutputStream();
    new JsonCastCodec().write(tape, version, out);
    return out.toString(UTF_8);
  }
}
