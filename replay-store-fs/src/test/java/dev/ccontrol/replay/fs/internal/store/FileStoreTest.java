package dev.ccontrol.replay.fs.internal.store;

import static dev.ccontrol.replay.fs.internal.store.CountingContext.tape;
import static dev.ccontrol.replay.fs.internal.store.CountingContext.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a folder does. The test kit holds it to the contract of all stores. */
class FileStoreTest {
  private final CountingContext context = new CountingContext();
  @TempDir Path root;
  @TempDir Path elsewhere;
  private TapeStore store;

  @BeforeEach
  void open() {
    store = context.open(root);
  }

  @AfterEach
  void close() {
    store.close();
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.skip(1).map(file -> root.relativize(file).toString()).sorted().toList();
    }
  }

  private void commit(TapeChange... changes) {
    assertThat(store.commit(List.of(changes))).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "tapes,true",
    "/a:b,true",
    "./a:b,true",
    "my tapes,true",
    "jdbc:sqlite:a,false",
    "s3://a,false"
  })
  void aLocationWithASchemeIsNotAFolder(String location, boolean accepted) {
    assertThat(new FileStoreProvider().accepts(location)).isEqualTo(accepted);
  }

  @Test
  void listsBelowALinkedRootAndPassesOverHiddenAndOtherFiles() throws IOException {
    for (String name :
        List.of("a/b/c.json5", ".git/a.json5", "a/.#c.json5", "a/c.json5~", "README.md")) {
      write(root.resolve(name), "git", "x");
    }
    try (TapeStore linked =
        context.open(Files.createSymbolicLink(elsewhere.resolve("link"), root))) {
      assertThat(linked.list()).extracting(TapeHeader::id).containsExactly("a/b/c.json5");
    }
  }

  @Test
  void aRootThatLinksToNothingIsNotAnEmptyStore() throws IOException {
    try (TapeStore linked =
        context.open(Files.createSymbolicLink(elsewhere.resolve("link"), root.resolve("gone")))) {
      assertThatThrownBy(linked::list).hasMessageContainingAll("E_IO", "link");
    }
  }

  @Test
  void noLinkLeadsOutOfTheFolder() throws IOException {
    Path outside = write(elsewhere.resolve("a.json5"), "git", "x");
    Files.createSymbolicLink(root.resolve("out"), elsewhere);
    Files.createSymbolicLink(root.resolve("link.json5"), outside);
    assertThatThrownBy(() -> store.read("out/a.json5")).hasMessageContaining("E_CLI_INVALID_ARG");
    assertThatThrownBy(() -> store.document("link.json5"))
        .hasMessageContaining("E_CLI_INVALID_ARG");
    assertThatThrownBy(() -> commit(new TapeChange.Put("out/new/b.json5", null, tape("x"))))
        .hasMessageContaining("leads out");
    assertThat(store.list())
        .singleElement()
        .extracting(TapeHeader::problem)
        .asString()
        .contains("leads out");
    assertThat(elsewhere.toFile().list()).containsExactly("a.json5");
  }

  @Test
  void aLinkInsideTheFolderIsWrittenThroughAndDeletedItself() throws IOException {
    Path target = write(root.resolve(".data/a.json5"), "git", "x");
    Path link = Files.createSymbolicLink(root.resolve("a.json5"), target);
    commit(new TapeChange.Put("a.json5", store.list().get(0).version(), tape("new")));
    assertThat(link).isSymbolicLink();
    commit(new TapeChange.Delete("a.json5", store.list().get(0).version()));
    assertThat(target).content().contains("new");
    assertThat(store.list()).isEmpty();
  }

  @Test
  void aCommitLeavesOnlyTapesEvenAfterAWriterWasKilled() throws IOException {
    write(root.resolve(".ccontrol.tmp/0.tmp"), "half", "written");
    Files.createFile(root.resolve(".ccontrol.lock"));
    commit(new TapeChange.Put("a/b/c.json5", null, tape("x")));
    commit(
        new TapeChange.Delete("a/b/c.json5", store.list().get(0).version()),
        new TapeChange.Put("d/e.json5", null, tape("x")));
    assertThat(files()).containsExactly("d", "d/e.json5");
  }

  @Test
  void aCommitThatFailsLeavesNoFolderBehind() throws IOException {
    Tape unwritable = tape("x").withMeta(TapeMeta.builder("").build());
    assertThatThrownBy(() -> commit(new TapeChange.Put("a/b/c.json5", null, unwritable)))
        .hasMessageContaining("cannot be written");
    assertThat(files()).isEmpty();
  }

  @Test
  void aReplacedTapeKeepsItsMode() throws IOException {
    Path file = write(root.resolve("a.json5"), "git", "x");
    var mode = PosixFilePermissions.fromString("r--r-----");
    Files.setPosixFilePermissions(file, mode);
    commit(new TapeChange.Put("a.json5", store.list().get(0).version(), tape("x")));
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(mode);
  }

  @Test
  void aDamagedTapeIsAProgramsOnlyWhereThatCanBeTold() throws IOException {
    write(root.resolve("smoke/sound.json5"), "git", "x");
    Map<String, String> damaged =
        Map.of(
            "root.json5", "",
            "named.json5", "{meta: {program: '/bin/vi'}, /*",
            "git/empty.json5", "",
            "git/moved.json5", "{\"meta\":{\"program\":\"hg\"",
            "git/merged.json5", "{meta: {\n<<<<<<< a\nprogram: 'git',\n=======\nprogram: 'hg',",
            "scope/make/empty.json5", "",
            "smoke/empty.json5", "",
            "my tapes/empty.json5", "");
    for (var each : damaged.entrySet()) {
      Files.writeString(write(root.resolve(each.getKey()), "", ""), each.getValue());
    }
    assertThat(store.list())
        .filteredOn(header -> header.problem() != null)
        .map(header -> header.id() + " " + header.program())
        .containsExactly(
            "git/empty.json5 git",
            "git/merged.json5 null",
            "git/moved.json5 hg",
            "my tapes/empty.json5 null",
            "named.json5 vi",
            "root.json5 null",
            "scope/make/empty.json5 make",
            "smoke/empty.json5 null");
  }

  @Test
  void aFileOverTheLimitIsRefusedUnread() throws IOException {
    try (var sparse = new RandomAccessFile(root.resolve("huge.json5").toFile(), "rw")) {
      sparse.setLength((1L << 30) + 1);
    }
    assertThat(store.list().get(0).problem())
        .isEqualTo("huge.json5: it is over the limit of 1 GiB");
    assertThatThrownBy(() -> store.read("huge.json5")).hasMessageContaining("E_TAPE_INVALID");
  }

  @Test
  void listingAndThenReadingParsesOnce() throws IOException {
    write(root.resolve("a.json5"), "git", "x");
    assertThat(store.list("hg")).isEmpty();
    assertThat(store.read(store.list("git").get(0).id())).isPresent();
    assertThat(context.decoded).hasValue(1);
  }

  @Test
  void anEditBetweenListingAndReadingIsSeen() throws IOException {
    write(root.resolve("a.json5"), "git", "x");
    assertThat(store.list()).hasSize(1);
    write(root.resolve("a.json5"), "git", "y");
    assertThat(store.read("a.json5").orElseThrow().tape().meta().args()).containsExactly("y");
  }

  @Test
  void watchingSeesAFolderAppearAndATapeChangeAndGo() throws Exception {
    var changes = new Semaphore(0);
    try (TapeStore watched = context.open(root.resolve("later"))) {
      assertThat(watched.watch(changes::release)).isTrue();
      Path file = Files.createDirectories(root.resolve("later/git")).resolve("a.json5");
      for (String arg : List.of("x", "y")) {
        Files.move(write(root.resolve("next"), "git", arg), file, StandardCopyOption.ATOMIC_MOVE);
        assertThat(changes.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
      }
      Files.delete(file);
      assertThat(changes.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    }
  }
}
