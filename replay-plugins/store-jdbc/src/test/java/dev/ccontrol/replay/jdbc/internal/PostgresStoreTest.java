package dev.ccontrol.replay.jdbc.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.store.TapeStoreProvider;
import dev.ccontrol.replay.testing.ThrowawayPostgres;
import dev.ccontrol.replay.testkit.StoreContexts;
import dev.ccontrol.replay.testkit.TapeStoreContract;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresStoreTest extends TapeStoreContract {
  private static ThrowawayPostgres server;

  /** Holds a port on which nothing listens. */
  private static Socket deaf;

  private String url;

  @BeforeAll
  static void startServer() throws IOException {
    server = ThrowawayPostgres.start();
    deaf = new Socket();
    deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  @AfterAll
  static void stopServer() throws IOException {
    if (server != null) {
      server.close();
      deaf.close();
    }
  }

  @Override
  protected TapeStoreProvider provider() {
    return new JdbcStoreProvider();
  }

  @Override
  protected String newLocation(Path folder) throws IOException {
    url = server.newDatabase();
    return url;
  }

  @Override
  protected Optional<String> unreachableLocation(Path folder) {
    return Optional.of(
        "jdbc:postgresql://127.0.0.1:" + deaf.getLocalPort() + "/tapes?user=a&password=b");
  }

  private TapeStore open(String location) {
    return provider().open(location, StoreContexts.plain());
  }

  private String withoutOptions() {
    return url.substring(0, url.indexOf('?'));
  }

  @Test
  void filesToSqliteToPostgresAndBackGivesTheSameBytes(@TempDir Path folder) throws IOException {
    Map<String, Bytes> documents =
        Map.of(
            "git/a.json5",
                Bytes.utf8("// 世界\r\n{meta:{program:'git'}, own: 1, exchanges:[{} /* why */]}"),
            "damaged.json5", Bytes.ofLatin1("{\0\u00ff"));
    Files.createDirectories(folder.resolve("first/git"));
    for (var document : documents.entrySet()) {
      Files.write(
          folder.resolve("first").resolve(document.getKey()), document.getValue().toArray());
    }
    TapeStoreProvider files =
        ServiceLoader.load(TapeStoreProvider.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(each -> each.name().equals("files"))
            .findFirst()
            .orElseThrow();
    try (TapeStore first = files.open(folder.resolve("first").toString(), StoreContexts.plain());
        TapeStore sqlite = open("jdbc:sqlite:" + folder.resolve("tapes.db"));
        TapeStore postgres = open(url);
        TapeStore last = files.open(folder.resolve("last").toString(), StoreContexts.plain())) {
      copy(first, sqlite);
      copy(sqlite, postgres);
      copy(postgres, last);
      assertThat(last.list()).hasSize(2).isEqualTo(first.list());
    }
    documents.forEach(
        (id, bytes) ->
            assertThat(folder.resolve("last").resolve(id)).hasBinaryContent(bytes.toArray()));
  }

  private static void copy(TapeStore from, TapeStore to) {
    var changes = new ArrayList<TapeChange>();
    for (TapeHeader header : from.list()) {
      changes.add(
          new TapeChange.PutDocument(header.id(), null, from.document(header.id()).orElseThrow()));
    }
    assertThat(to.commit(changes)).isTrue();
  }

  @Test
  void thePasswordMayBeAnOptionOrStandBeforeTheHostAndIsNotInTheLocation() {
    String beforeHost = withoutOptions().replace("//", "//tapes:" + server.password() + "@");
    for (String location : List.of(url, beforeHost)) {
      try (TapeStore store = open(location)) {
        assertThat(store.list()).isEmpty();
        assertThat(store.location()).isEqualTo(withoutOptions());
      }
    }
  }

  @Test
  void anAtSignInAnOptionIsNotTakenForTheEndOfAPassword() {
    try (TapeStore store = open(withoutOptions() + "?user=tapes&password=one@two/three")) {
      assertThat(store.location()).isEqualTo(withoutOptions());
    }
  }

  @Test
  void thePasswordMayComeFromTheEnvironment() {
    record Context(TapeCodec codec, boolean filtered, Map<String, String> environment)
        implements StoreContext {}
    var context =
        new Context(StoreContexts.plain().codec(), false, Map.of("PGPASSWORD", server.password()));
    try (TapeStore store = provider().open(withoutOptions() + "?user=tapes", context)) {
      assertThat(store.list()).isEmpty();
    }
  }

  @Test
  void noFailureShowsThePassword() {
    String secret = "s" + UUID.randomUUID();
    String base = withoutOptions();
    for (String location :
        List.of(
            base + "?user=tapes&password=" + secret,
            base + "?user=" + secret + "&password=" + secret,
            base + "?user=tapes&password=%zz" + secret,
            base + "?user=tapes&password=a&" + secret,
            base + ";password=" + secret,
            base + "&password=" + secret,
            base.substring(0, base.lastIndexOf('/')) + "?password=" + secret,
            base.replace("//", "//tapes:" + secret + "@"),
            base.replace("//", "//tapes:a@#/?" + secret + "@"))) {
      var failure =
          catchThrowableOfType(
              ReplayException.class,
              () -> {
                try (TapeStore store = open(location)) {
                  assertThat(store.list()).isEmpty();
                }
              });
      var trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      assertThat(failure.code()).isIn(ErrorCode.E_IO, ErrorCode.E_CLI_INVALID_ARG);
      assertThat(trace.toString()).doesNotContain(secret);
    }
  }

  @Test
  void aStoreOutlivesARestartOfItsServer() throws IOException {
    try (TapeStore store = open(url)) {
      assertThat(
              store.commit(List.of(new TapeChange.Put("a.json5", null, SqliteStoreTest.tape("a")))))
          .isTrue();
      server.restart();
      assertThat(store.list()).hasSize(1);
    }
  }
}
