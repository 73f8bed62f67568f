package dev.ccontrol.replay.fs.internal.codec;

import static dev.ccontrol.replay.fs.internal.codec.Documents.CODEC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Note;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileFieldsTest {
  private static final String DIGEST = "0123456789abcdef0123456789abcdef";

  private static Tape withFiles(FileChange... changes) {
    TapeMeta meta =
        TapeMeta.builder("build")
            .reads(Map.of("in.txt", new FileState.Digest(DIGEST, List.of(0, 2))))
            .build();
    return Tape.of(meta, List.of(Exchange.of(null).withFiles(List.of(changes))));
  }

  private static FileChange file(String path, Bytes data) {
    return FileChange.creating(path, new FileState.Content(data));
  }

  private static Tape decode(int version, String file) {
    return CODEC.decode(
        "t.json5",
        Bytes.utf8(
            "{formatVersion: "
                + version
                + ", meta: {program: 'a'}, exchanges: [{files: ["
                + file
                + "]}]}"));
  }

  @Test
  void everyKindOfChangeLoadsBackEqualAndFitsTheSchema() {
    byte[] noise = new byte[10_000];
    new Random(1).nextBytes(noise);
    Tape tape =
        withFiles(
            file("empty", Bytes.EMPTY),
            file("long", Bytes.utf8("é and a line\r\n".repeat(20_000))),
            file("noise", Bytes.of(noise)),
            file("nul", Bytes.utf8("a\0b")),
            FileChange.creating("run", new FileState.Content(Bytes.utf8("a\nb"), true, 0700)),
            new FileChange(
                "link",
                new FileState.Folder(0700),
                new FileState.Link("../x"),
                Set.of(FileChange.Mark.values())),
            new FileChange("folder", new FileState.Link("x"), new FileState.Folder(0700), Set.of()),
            new FileChange("gone", FileState.Digest.CREDENTIAL, new FileState.Absent(), Set.of()));
    String document = Documents.encode(tape);
    assertThat(Documents.decode(document)).isEqualTo(tape);
    assertThat(Documents.validate(document)).isEmpty();
  }

  @Test
  void eachLineOfATextIsALineOfTheTape() {
    assertThat(
            Documents.encode(withFiles(file("a", Bytes.utf8("one\ntwo\n"))))
                .lines()
                .map(String::strip))
        .containsSequence("text: [", "\"one\\n\",", "\"two\\n\",", "],");
  }

  @Test
  void inFormatOneTheFieldIsTheUsersAndSurvivesANewFormat() {
    Tape old = decode(1, "'mine'");
    assertThat(old.last().files()).isEmpty();
    Tape newer = withFiles().withNotes(old.notes());
    assertThat(Documents.decode(Documents.encode(newer)).notes())
        .containsExactly(new Note.Field("/exchanges/0", "files_2", List.of("mine")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {text: 'x'}                                     | path is missing
      {path: 'a'}                                     | exactly one of text
      {path: 'a', text: 'x', link: 'y'}               | exactly one of text
      {path: 'a', text: ''}, {path: 'a', text: 'x'}   | occurs twice
      {path: 'a', gzip_b64: 'AAAA'}                   | not gzip data
      {path: 'a', before: {digest: 'x'}, text: ''}    | 32 hex digits
      """)
  void anEntryThatMakesNoSenseIsDamage(String entry, String cause) {
    assertThatThrownBy(() -> decode(2, entry))
        .hasMessageStartingWith("E_TAPE_INVALID")
        .hasMessageContaining(cause);
  }

  @Test
  void aSmallTapeCannotUnpackToMoreThanTheLimit() {
    Bytes half = Bytes.of(new byte[FileState.MAX_BYTES / 2 + 1]);
    String document = Documents.encode(withFiles(file("a", half), file("b", half)));
    assertThatThrownBy(() -> Documents.decode(document))
        .hasMessageContaining("over the limit of 32 MiB");
  }
}
