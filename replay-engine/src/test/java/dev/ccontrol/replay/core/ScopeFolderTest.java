package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.TapeMissException;
import dev.ccontrol.replay.fake.FakePrograms;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.spi.ScopeOwner;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.tools.TapeReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScopeFolderTest {
  @TempDir Path temporary;
  private final FakePrograms programs = new FakePrograms();
  private final AtomicInteger ids = new AtomicInteger();
  private TapeFolder tapes;

  @BeforeEach
  void useAnEmptyFolder() {
    tapes = new TapeFolder(temporary, programs);
    programs.install("next-id", process -> process.print("" + ids.incrementAndGet()));
  }

  private static String call(Replay scope, String program, String... args) {
    try (Tap tap = new Tap(scope::open, Launch.of(program, args).withPipes())) {
      tap.awaitExit();
      return tap.out();
    }
  }

  private static String nextId(ReplayBuilder builder, String scope) {
    try (Replay replay = builder.scope(scope).build()) {
      return call(replay, "next-id");
    }
  }

  private List<String> folders() throws IOException {
    return tapes.files().stream()
        .map(file -> tapes.root.relativize(file.getParent().getParent()).toString())
        .toList();
  }

  private List<TapeReport> move(String from, String to) {
    try (Replay replay = tapes.offline().build()) {
      return replay.tapes().move(from, to);
    }
  }

  @Test
  void namesThatWouldShareAFolderOnSomeFileSystemGetOneEach() throws IOException {
    List<String> names =
        List.of(
            "t/x[a]",
            "t/x[A]",
            "t/x[a ]",
            "t/x_a_",
            "t/..",
            "t/con",
            "t/" + "n".repeat(300),
            "t/" + "n".repeat(301),
            "../up");
    names.forEach(name -> nextId(tapes.builder(), name));

    assertThat(folders()).hasSameSizeAs(names).contains("t/x_a_").doesNotContain("t/con", "t/_.");
    assertThat(folders().stream().map(folder -> folder.toLowerCase(Locale.ROOT)))
        .doesNotHaveDuplicates();
    assertThat(names.stream().map(name -> nextId(tapes.offline(), name)))
        .containsExactly("1", "2", "3", "4", "5", "6", "7", "8", "9");
  }

  @ParameterizedTest
  @CsvSource({"t/new,t/new", "t/Old,t/Old", "t/old/1,t/old/1", "u/a_b,u/a b", "t,t"})
  void movingTheFolderRenamesTheScope(String folder, String name) throws IOException {
    nextId(tapes.builder(), "t/old");
    Path away = Files.move(tapes.root.resolve("t"), temporary.resolve("away"));
    Files.createDirectories(tapes.root.resolve(folder).getParent());
    Files.move(away.resolve("old"), tapes.root.resolve(folder));

    assertThat(nextId(tapes.offline(), name)).isEqualTo("1");
    assertThatThrownBy(() -> nextId(tapes.offline(), "t/old"))
        .isInstanceOf(TapeMissException.class)
        .hasMessageContaining("differs in scope")
        .hasMessageContaining("--scope " + folder);

    nextId(tapes.builder().record(RecordMode.OVERWRITE), name);
    assertThat(folders()).containsExactly(folder);
    assertThat(nextId(tapes.offline(), name)).isEqualTo("2");
  }

  @Test
  void aCopyOfAFolderIsAnotherScopeThatNoToolOrRecordingTakesForTheFirst() throws IOException {
    nextId(tapes.builder(), "a");
    Path tape = tapes.files().get(0);
    Files.copy(
        tape, Files.createDirectories(tapes.root.resolve("b/next-id")).resolve(tape.getFileName()));
    try (Replay replay = tapes.offline().build()) {
      replay.tapes().minimize(List.of());
      assertThat(replay.tapes().list(List.of()))
          .extracting(each -> each.meta().scope())
          .containsExactly("a", "b");
    }

    nextId(tapes.builder().record(RecordMode.OVERWRITE), "a");

    assertThat(nextId(tapes.offline(), "a")).isEqualTo("2");
    assertThat(nextId(tapes.offline(), "b")).isEqualTo("1");
  }

  @Test
  void theToolMovesAFolderButNeverOntoAnother() throws IOException {
    nextId(tapes.builder(), "old/a");
    nextId(tapes.builder(), "old/b");

    assertThat(move(tapes.root + "/old/", tapes.root + "/new")).hasSize(2);

    assertThat(nextId(tapes.offline(), "new/b")).isEqualTo("2");
    assertThatThrownBy(() -> move("new/a", "new/b")).hasMessageContaining("already has tapes");
    assertThatThrownBy(() -> move("old", "x")).hasMessageContaining("no tapes below 'old'");
    assertThatThrownBy(() -> move("new", "../x")).hasMessageContaining("cannot name a tape");
    assertThat(folders()).containsExactlyInAnyOrder("new/a", "new/b");
  }

  @Test
  void aMissEndsInItsOwnersAdviceAndPointsOutAGoneScopeThatWouldFit() {
    nextId(tapes.builder(), "gone one");
    nextId(tapes.builder(), "still there");
    try (Replay replay = tapes.builder().scope("gone, but begins otherwise").build()) {
      call(replay, "true");
      call(replay, "next-id");
    }
    var owner =
        new ScopeOwner() {
          @Override
          public String howToRecord() {
            return "Ask the owner.";
          }

          @Override
          public boolean isGone(String scope) {
            return scope.startsWith("gone");
          }
        };

    try (Replay replay = tapes.offline().build()) {
      assertThat(Script.missOf(() -> call(replay.openScope("new one", owner), "next-id")).detail())
          .endsWith(
              "\nRecording is disabled.\nThe tapes of gone one would fit. If that was renamed, move its folder:"
                  + " ccontrol tapes move --tapes "
                  + tapes.root
                  + " gone_one new_one\nAsk the owner.");
    }
  }

  @Test
  void aDamagedTapeStopsOnlyTheScopeInWhoseFolderItLies() throws IOException {
    nextId(tapes.builder(), "a");
    Files.writeString(tapes.files().get(0), "{");

    assertThat(nextId(tapes.builder(), "b")).isEqualTo("2");
    assertThatThrownBy(() -> nextId(tapes.builder(), "a")).hasMessageContaining("E_TAPE_INVALID");
  }

  @Test
  void furtherScopesAreSavedWithoutListingTheWholeStore() {
    var store = new CountingStore();
    try (Replay run = tapes.builder().tapes(store).build()) {
      for (int i = 0; i < 5; i++) {
        store.wholeListings.set(0);
        try (Replay scope = run.openScope("test" + i)) {
          call(scope, "next-id");
        }
        assertThat(i == 0 || store.wholeListings.get() == 0).as("no listing for test" + i).isTrue();
      }
      assertThat(store.saved).hasSize(5);
    }
  }

  @Test
  void aSaveReplacesWhatAnotherProcessRecordedInTheScopeMeanwhile() throws IOException {
    try (Replay slow = tapes.builder().record(RecordMode.OVERWRITE).scope("test").build()) {
      call(slow, "next-id", "slow");
      nextId(tapes.builder(), "test");
    }
    assertThat(tapes.onlyText()).contains("slow");
  }

  /** Keeps only the headers of the tapes that it is given. */
  private static final class CountingStore implements TapeStore {
    final List<TapeHeader> saved = new ArrayList<>();
    final AtomicInteger wholeListings = new AtomicInteger();

    @Override
    public String location() {
      return "counting:";
    }

    @Override
    public List<TapeHeader> list() {
      wholeListings.incrementAndGet();
      return List.copyOf(saved);
    }

    @Override
    public List<TapeHeader> listFolder(String folder) {
      return saved.stream().filter(header -> header.id().startsWith(folder + "/")).toList();
    }

    @Override
    public Optional<StoredTape> read(String id) {
      return Optional.empty();
    }

    @Override
    public Optional<Bytes> document(String id) {
      return Optional.empty();
    }

    @Override
    public boolean commit(List<TapeChange> changes) {
      changes.stream()
          .map(TapeChange.Put.class::cast)
          .forEach(put -> saved.add(TapeHeader.of(put.id(), "1", put.tape().meta())));
      return true;
    }

    @Override
    public void close() {}
  }
}
