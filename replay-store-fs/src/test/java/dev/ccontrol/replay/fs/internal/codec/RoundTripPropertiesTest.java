package dev.ccontrol.replay.fs.internal.codec;

import static dev.ccontrol.replay.fs.internal.codec.Documents.CODEC;
import static dev.ccontrol.replay.fs.internal.codec.Documents.decode;
import static dev.ccontrol.replay.fs.internal.codec.Documents.encode;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Note;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class RoundTripPropertiesTest {
  @Provide
  Arbitrary<Bytes> streams() {
    Arbitrary<Bytes> text =
        Arbitraries.of(
                "\n",
                "\r\n",
                "go\n",
                "\\",
                "\"",
                "0",
                "\0",
                "世",
                "😀",
                "\u2028",
                "/*",
                "plain text ")
            .map(Bytes::utf8);
    Arbitrary<Bytes> noise = Arbitraries.bytes().array(byte[].class).ofMaxSize(5).map(Bytes::of);
    return Arbitraries.oneOf(text, noise).list().ofMaxSize(30).map(Bytes::join);
  }

  @Property(seed = "1", tries = 500)
  void anyBytesSurviveAsOutputAndAsInput(
      @ForAll("streams") Bytes first,
      @ForAll("streams") Bytes second,
      @ForAll Channel channel,
      @ForAll boolean versioned) {
    Input input = first.isEmpty() ? new Input.Eof() : new Input.Raw(first, Echo.NONE);
    Exchange exchange =
        Exchange.of(input, new Chunk(0, Channel.STDOUT, first), new Chunk(0, channel, second));
    var tape =
        new Tape(
            versioned ? 1 : 0,
            TapeMeta.builder("cat").build(),
            Map.of(),
            List.of(Exchange.of(null), exchange),
            List.of());
    assertThat(decode(encode(tape))).isEqualTo(tape);
  }

  @Property(seed = "2", tries = 40)
  void anyBytesSurviveInBulk(@ForAll("streams") Bytes unit, @ForAll @IntRange(max = 3) int shift) {
    var parts = new ArrayList<>(Collections.nCopies(140_000 / (unit.length() + 1), unit));
    parts.add(0, Bytes.utf8("x".repeat(shift)));
    Tape tape = Documents.printing(Bytes.join(parts));
    assertThat(decode(encode(tape)).equals(tape)).isTrue();
  }

  @Property(seed = "3", tries = 300)
  void anyTextSurvivesInNamesAndValues(
      @ForAll String text, @ForAll double number, @ForAll TapeKind kind) {
    TapeMeta meta =
        TapeMeta.builder("cat")
            .kind(kind)
            .args(List.of(text))
            .env(Map.of(text, text))
            .field("own", Map.of(text, number))
            .build();
    Tape tape = Tape.of(meta, List.of(Exchange.of(null).withPre(Precondition.prompt(text))));
    assertThat(decode(encode(tape))).isEqualTo(tape);
  }

  @Property(seed = "4", tries = 1500)
  void aDamagedDocumentIsRefusedOrLoadsAndRewrites(
      @ForAll Random random, @ForAll("streams") Bytes junk) throws IOException {
    Bytes whole = Bytes.utf8(Documents.fixture());
    int at = random.nextInt(whole.length() - 40);
    Bytes inserted = junk.slice(0, Math.min(junk.length(), random.nextInt(3)));
    Bytes damaged =
        Bytes.join(
            List.of(
                whole.slice(0, at),
                inserted,
                whole.slice(at + random.nextInt(40), whole.length())));
    Tape tape;
    try {
      tape = CODEC.decode("t.json5", damaged);
    } catch (ReplayException e) {
      assertThat(e.getMessage()).containsPattern("^E_TAPE_INVALID: t\\.json5:[1-9][0-9]*: ");
      return;
    }
    Tape again = decode(encode(tape));
    assertThat(again.withNotes(List.of())).isEqualTo(tape.withNotes(List.of()));
    assertThat(again.notes()).hasSameSizeAs(tape.notes());
  }

  @Property(seed = "5", tries = 300)
  void aCommentBetweenAnyTwoTokensSurvives(@ForAll Random random, @ForAll boolean block) {
    String[] tokens =
        ("{ meta : { program : 'a' , args : [ ] , tag : null , own : [ 1 , { } ] } , exchanges : [ { input : { type : 'raw' ,"
                + " parts : [ { dataText : 'a' } , { dataText : 'b' } ] } , output : { chunks : [ { dataText : 'x' } , { dataText : 'y' ,"
                + " odd : [ 1 ] } , ] } , exit : null } ] }")
            .split(" ", -1);
    var document = new StringBuilder();
    var comments = new ArrayList<String>();
    for (int i = 0; i <= tokens.length; i++) {
      if (random.nextInt(5) == 0) {
        comments.add(block ? "/* " + i + " */" : "// " + i);
        document
            .append(comments.get(comments.size() - 1))
            .append(block && random.nextBoolean() ? "" : "\n");
      }
      document.append(i < tokens.length ? tokens[i] : "").append(random.nextBoolean() ? " " : "\n");
    }
    assertThat(
            decode(encode(decode(document.toString()))).notes().stream()
                .filter(Note.Comment.class::isInstance)
                .map(note -> ((Note.Comment) note).text()))
        .containsExactlyInAnyOrderElementsOf(comments);
  }
}
