package dev.ccontrol.replay.testkit;

import static dev.ccontrol.replay.testkit.ConcurrentWriter.tape;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeChange.Delete;
import dev.ccontrol.replay.store.TapeChange.Put;
import dev.ccontrol.replay.store.TapeChange.PutDocument;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.store.TapeStoreProvider;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Note;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/**
 * The promises of {@link TapeStore}, as tests. Extend it in your own tests, and say how your stores
 * are opened:
 *
 * <pre>{@code
 * class MyStoreTest extends TapeStoreContract {
 *   protected TapeStoreProvider provider() { return new MyStoreProvider(); }
 *   protected String newLocation(Path folder) { return "mine:" + folder.resolve("store"); }
 * }
 * }</pre>
 */
public abstract class TapeStoreContract {
  private static final int CONTENDERS = 8;
  private static final String ID = "git/status.json5";

  private final List<TapeStore> opened = new ArrayList<>();
  private Path folder = Path.of("");
  private String location = "";

  /** Called by JUnit, once for each test. */
  protected TapeStoreContract() {}

  /** Returns the provider. Other processes make theirs with its public constructor. */
  protected abstract TapeStoreProvider provider();

  /**
   * Returns the location of a store that holds nothing yet. Called before each test.
   *
   * @param folder an empty folder that is deleted after the test
   */
  protected abstract String newLocation(Path folder) throws Exception;

  /** Returns a location that is well-formed but out of reach. If empty, that test is skipped. */
  protected Optional<String> unreachableLocation(Path folder) throws Exception {
    return Optional.empty();
  }

  @BeforeEach
  void chooseLocation(@TempDir Path temporary) throws Exception {
    folder = temporary;
    location = newLocation(temporary);
  }

  @AfterEach
  void closeStores() {
    opened.forEach(TapeStore::close);
  }

  private TapeStore open() {
    return open(location, StoreContexts.plain());
  }

  private TapeStore open(String where, StoreContext context) {
    TapeStore store = provider().open(where, context);
    opened.add(store);
    return store;
  }

  private static void commit(TapeStore store, TapeChange... changes) {
    assertTrue(store.commit(List.of(changes)), "the commit was refused");
  }

  private static String version(TapeStore store, String id) {
    return store.read(id).orElseThrow().version();
  }

  private static List<String> ids(List<TapeHeader> headers) {
    return headers.stream().map(TapeHeader::id).toList();
  }

  private static String assertFails(ErrorCode code, Executable action) {
    ReplayException failure = assertThrows(ReplayException.class, action);
    assertEquals(code, failure.code(), failure.getMessage());
    return failure.detail();
  }

  @Test
  void theProviderAcceptsItsOwnLocationAndNotAnotherBackends() {
    assertTrue(provider().accepts(location));
    assertFalse(provider().accepts("no-such-backend://tapes"));
  }

  @Test
  void aNewStoreIsEmptyAndReadingCreatesNothing() throws IOException {
    List<Path> before = files();
    TapeStore store = open();
    assertEquals(List.of(), store.list());
    assertEquals(List.of(), store.list("git"));
    assertEquals(Optional.empty(), store.read(ID));
    assertEquals(Optional.empty(), store.document(ID));
    assertEquals(before, files());
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }

  @Test
  void aTapeReadsBackEqualInAStoreThatWasAlreadyOpen() {
    TapeStore reader = open();
    assertEquals(List.of(), reader.list());
    Tape tape =
        tape("/usr/bin/git", "", "a b", "it's \"世界\"\n", "%2C,+\0", "x".repeat(20_000))
            .withNotes(
                List.of(new Note.Comment("/meta", "// why", false), new Note.Field("", "own", 1L)));
    tape = tape.withMeta(tape.meta().toBuilder().scope("suite/test").build());
    commit(open(), new Put(ID, null, tape));
    List<TapeHeader> headers = reader.list();
    StoredTape stored = reader.read(ID).orElseThrow();
    assertEquals(new StoredTape(ID, stored.version(), tape), stored);
    assertEquals(List.of(TapeHeader.of(ID, stored.version(), tape.meta())), headers);
  }

  @Test
  void aTapesFilesAndTemporaryNamesReadBackEqual() {
    var everyByte = new byte[1 << 16];
    for (int i = 0; i < everyByte.length; i++) {
      everyByte[i] = (byte) ((i * i) >> 3);
    }
    var digest = new FileState.Digest("0123456789abcdef".repeat(2));
    Tape tape = tape("tar", "xf", "a.tar", "-C", "{{tmp:1}}");
    List<FileChange> files =
        List.of(
            FileChange.creating(
                "{{tmp:1}}/世界.bin", new FileState.Content(Bytes.of(everyByte), true, 0700)),
            FileChange.creating("empty", new FileState.Folder(0700)),
            FileChange.creating("link", new FileState.Link("../it's")),
            new FileChange(
                "notes.txt",
                digest,
                new FileState.Content(Bytes.utf8("a\r\nb")),
                Set.of(FileChange.Mark.values())),
            new FileChange("old.txt", digest, new FileState.Absent(), Set.of()));
    tape =
        tape.withExchanges(List.of(tape.exchanges().get(0).withFiles(files)))
            .withMeta(
                tape.meta().toBuilder()
                    .reads(Map.of("a.tar", digest))
                    .temporary(
                        List.of(
                            new TemporaryName(
                                2,
                                "{{tmpdir}}/tmp.Ab3dE9xYz1",
                                TemporaryName.Renew.ALWAYS,
                                "WORK")))
                    .build());
    for (StoreContext context : List.of(StoreContexts.plain(), StoreContexts.scrambled())) {
      TapeStore store = open(location, context);
      commit(store, new Put(ID, null, tape));
      assertEquals(tape, open(location, context).read(ID).orElseThrow().tape());
      commit(store, new TapeChange.Delete(ID, version(store, ID)));
    }
  }

  @Test
  void listsAreSortedByIdAndChosenByTheProgramsFileName() {
    TapeStore store = open();
    commit(
        store,
        new Put("a/b.json5", null, tape("/bin/git")),
        new Put("git/z.json5", null, tape("Git")),
        new Put("a-b.json5", null, tape("git")),
        new Put("Z.json5", null, tape("gitk")));
    assertEquals(List.of("Z.json5", "a-b.json5", "a/b.json5", "git/z.json5"), ids(store.list()));
    assertEquals(List.of("a-b.json5", "a/b.json5"), ids(store.list("git")));
    assertEquals(List.of(), store.list("g_t' OR '1'='1"));
  }

  @Test
  void aFolderListsTheTapesBelowItAndNoOthers() {
    TapeStore store = open();
    assertEquals(List.of(), store.listFolder("a/b"));
    commit(
        store,
        new Put("a/b/z.json5", null, tape("git")),
        new Put("a/b/c/d.json5", null, tape("git")),
        new Put("a/bc/d.json5", null, tape("git")),
        new Put("a/b.json5", null, tape("git")));
    assertEquals(List.of("a/b/c/d.json5", "a/b/z.json5"), ids(store.listFolder("a/b")));
    assertEquals(store.list(), store.listFolder("a"));
    commit(store, new Put("x_%!/y.json5", null, tape("git")));
    assertEquals(List.of("x_%!/y.json5"), ids(store.listFolder("x_%!")));
    assertEquals(List.of(), store.listFolder("a/B"));
    assertEquals(List.of(), store.listFolder("a/b/.."));
  }

  @Test
  void idsAreOnlyText() {
    TapeStore store = open();
    List<String> ids = List.of("100%_ ?#*.json5", "it's\"; --.json5", "世界/é.json5");
    ids.forEach(id -> commit(store, new Put(id, null, tape("git", id))));
    assertEquals(ids, ids(store.list()));
    ids.forEach(id -> assertEquals(tape("git", id), store.read(id).orElseThrow().tape()));
  }

  @Test
  void idsThatCouldLeaveTheStoreOrWouldBeHiddenAreRefused() {
    TapeStore store = open();
    String absolute = folder.resolve("a.json5").toString();
    for (String id :
        List.of(
            "../a.json5",
            "a/../../b.json5",
            absolute,
            "a//b.json5",
            ".a/b.json5",
            "a.txt",
            "",
            "a\0.json5")) {
      assertFails(ErrorCode.E_CLI_INVALID_ARG, () -> store.read(id));
      assertFails(ErrorCode.E_CLI_INVALID_ARG, () -> store.document(id));
      assertFails(ErrorCode.E_CLI_INVALID_ARG, () -> commit(store, new Put(id, null, tape("git"))));
      assertFails(ErrorCode.E_CLI_INVALID_ARG, () -> commit(store, new Delete(id, "1")));
    }
    Put put = new Put(ID, null, tape("git"));
    assertFails(ErrorCode.E_CLI_INVALID_ARG, () -> commit(store, put, put));
    assertEquals(List.of(), store.list());
  }

  @Test
  void documentsAreKeptByteForByte() {
    TapeStore store = open();
    Bytes handWritten = Bytes.utf8("\ufeff// mine\r\n{meta:{program:'git'},  exchanges:[{}]}");
    byte[] noise = new byte[3 << 20];
    new Random(1).nextBytes(noise);
    for (Bytes document : List.of(handWritten, Bytes.of(noise), Bytes.EMPTY)) {
      String id = "git/" + document.length() + ".json5";
      commit(store, new PutDocument(id, null, document));
      assertTrue(open().document(id).orElseThrow().equals(document), id + " has changed");
    }
    assertTrue(store.list("git").stream().anyMatch(header -> header.problem() == null));
  }

  @Test
  void aChangeOfTheSameSizeGivesAnotherVersionAndHeader() {
    TapeStore store = open();
    commit(store, new Put(ID, null, tape("git", "a")));
    String first = store.list().get(0).version();
    commit(open(), new Put(ID, first, tape("git", "b")));
    assertEquals(tape("git", "b"), store.read(ID).orElseThrow().tape());
    assertNotEquals(first, version(store, ID));
    assertEquals(List.of("b"), store.list().get(0).args());
  }

  @Test
  void oneCommitAddsReplacesAndDeletes() {
    TapeStore store = open();
    commit(store, new Put(ID, null, tape("git")), new Put("old/a.json5", null, tape("old")));
    commit(
        store,
        new Delete("old/a.json5", version(store, "old/a.json5")),
        new Put(ID, version(store, ID), tape("hg")),
        new Put("new/a.json5", null, tape("new")));
    commit(store);
    assertEquals(List.of(ID, "new/a.json5"), ids(store.list()));
    assertEquals(List.of(ID), ids(store.list("hg")));
    assertEquals(List.of(), store.list("git"));
    assertEquals(Optional.empty(), store.read("old/a.json5"));
  }

  @Test
  void oneUnexpectedVersionStopsTheWholeCommit() {
    TapeStore store = open();
    commit(store, new Put(ID, null, tape("git", "first")));
    String stale = version(store, ID);
    commit(store, new Put(ID, stale, tape("git", "second")));
    List<TapeHeader> before = store.list();
    for (TapeChange conflict :
        List.of(
            new Put(ID, null, tape("git")),
            new Put(ID, stale, tape("git")),
            new PutDocument(ID, stale, Bytes.EMPTY),
            new Delete(ID, stale),
            new Put("absent.json5", stale, tape("git")),
            new Delete("absent.json5", stale))) {
      assertFalse(store.commit(List.of(new Put("other.json5", null, tape("git")), conflict)));
      assertEquals(before, store.list());
    }
  }

  @Test
  void aTapeThatCannotBeEncodedStopsTheWholeCommit() {
    TapeStore store = open();
    assertFails(
        ErrorCode.E_TAPE_INVALID,
        () -> commit(store, new Put(ID, null, tape("git")), new Put("b.json5", null, tape(""))));
    assertEquals(List.of(), store.list());
    commit(store, new Put(ID, null, tape("git")));
  }

  @Test
  void aDamagedTapeIsListedWithItsLineAndCanBeReplaced() {
    TapeStore store = open();
    commit(
        store,
        new PutDocument(ID, null, Bytes.utf8("{\n/* open")),
        new Put("hg/a.json5", null, tape("hg")));
    assertEquals(List.of(ID, "hg/a.json5"), ids(store.list()));
    TapeHeader damaged = store.list("git").get(0);
    String problem = assertFails(ErrorCode.E_TAPE_INVALID, () -> store.read(ID));
    assertTrue(problem.startsWith(ID + ":2: "), problem);
    assertEquals(problem, damaged.problem());
    assertEquals(tape("hg"), store.read("hg/a.json5").orElseThrow().tape());
    commit(store, new Put(ID, damaged.version(), tape("git")));
    assertEquals(tape("git"), store.read(ID).orElseThrow().tape());
  }

  @Test
  void aFilteredTapeShowsItsArgumentsOnlyThroughTheFilter() {
    TapeStore filtered = open(location, StoreContexts.scrambled());
    commit(filtered, new Put(ID, null, tape("git", "confidential")));
    assertEquals(List.of("confidential"), filtered.list("git").get(0).args());
    assertEquals(tape("git", "confidential"), filtered.read(ID).orElseThrow().tape());
    TapeStore plain = open();
    TapeHeader header = plain.list("git").get(0);
    assertTrue(header.problem() != null && header.args().isEmpty(), header.toString());
    assertFalse(plain.document(ID).orElseThrow().latin1().contains("confidential"));
  }

  @Test
  void aStoreOutOfReachFailsAndNeverLooksEmpty() throws Exception {
    Optional<String> unreachable = unreachableLocation(folder);
    assumeTrue(unreachable.isPresent(), "unreachableLocation is not overridden");
    List<Consumer<TapeStore>> uses =
        List.of(
            store -> assertEquals(List.of(), store.list()),
            store -> assertEquals(List.of(), store.list("git")),
            store -> assertEquals(Optional.empty(), store.read(ID)),
            store -> assertEquals(Optional.empty(), store.document(ID)),
            store -> commit(store, new Put(ID, null, tape("git"))));
    for (Consumer<TapeStore> use : uses) {
      assertFails(
          ErrorCode.E_IO, () -> use.accept(open(unreachable.orElseThrow(), StoreContexts.plain())));
    }
  }

  @Test
  void anInterruptedThreadStillSavesItsTape() {
    TapeStore store = open();
    Thread.currentThread().interrupt();
    try {
      commit(store, new Put(ID, null, tape("git")));
    } finally {
      assertTrue(Thread.interrupted(), "the interrupt was lost");
    }
    assertEquals(List.of(ID), ids(store.list()));
  }

  @Test
  void aStoreReportsAnothersCommitIfItSaysThatItWatches() throws InterruptedException {
    var changed = new CountDownLatch(1);
    boolean watches = open().watch(changed::countDown);
    commit(open(), new Put(ID, null, tape("git")));
    assertEquals(watches, changed.await(watches ? 1 : 0, TimeUnit.MINUTES));
  }

  @Test
  void threadsThatShareTwoStoresLoseNothingAndSeeNoHalfTape() throws Exception {
    List<TapeStore> stores = List.of(open(), open());
    var work = new ArrayList<Callable<Object>>();
    for (int i = 0; i < CONTENDERS; i++) {
      TapeStore store = stores.get(i % 2);
      String name = "thread" + i;
      work.add(Executors.callable(() -> ConcurrentWriter.contend(store, name)));
    }
    ExecutorService threads = Executors.newFixedThreadPool(CONTENDERS);
    try {
      for (Future<Object> result : threads.invokeAll(work)) {
        result.get();
      }
    } finally {
      threads.shutdownNow();
    }
    assertNothingWasLost();
  }

  @Test
  void eightProcessesThatCommitAtOnceLoseNothing(@TempDir Path logs) throws Exception {
    var processes = new ArrayList<Process>();
    try {
      for (int i = 0; i < CONTENDERS; i++) {
        processes.add(startContender("process" + i, logs.resolve(i + ".log")));
      }
      for (Process process : processes) {
        var unused = process.getInputStream().readAllBytes(); // It closes its output when ready.
      }
      for (Process process : processes) {
        process.getOutputStream().close();
      }
      for (int i = 0; i < CONTENDERS; i++) {
        assertEquals(0, processes.get(i).waitFor(), Files.readString(logs.resolve(i + ".log")));
      }
    } finally {
      processes.forEach(Process::destroyForcibly);
    }
    assertNothingWasLost();
  }

  private Process startContender(String name, Path log) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            ConcurrentWriter.class.getName(),
            provider().getClass().getName(),
            location,
            name)
        .redirectError(log.toFile())
        .start();
  }

  private void assertNothingWasLost() {
    TapeStore store = open();
    assertEquals(CONTENDERS * ConcurrentWriter.ROUNDS, ConcurrentWriter.count(store));
    assertEquals(CONTENDERS * ConcurrentWriter.ROUNDS, store.list("own").size());
  }
}
