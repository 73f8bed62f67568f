package dev.ccontrol.replay.jdbc.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.store.TapeStoreProvider;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.testkit.StoreContexts;
import dev.ccontrol.replay.testkit.TapeStoreContract;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteStoreTest extends TapeStoreContract {
  @TempDir Path folder;

  @Override
  protected TapeStoreProvider provider() {
    return new JdbcStoreProvider();
  }

  @Override
  protected String newLocation(Path folder) {
    return "jdbc:sqlite:" + folder.resolve("my project/tapes.db");
  }

  @Override
  protected Optional<String> unreachableLocation(Path folder) throws IOException {
    return Optional.of(
        "jdbc:sqlite:" + Files.writeString(folder.resolve("text.db"), "no database ".repeat(99)));
  }

  private TapeStore open(Path file, StoreContext context) {
    return provider().open("jdbc:sqlite:" + file, context);
  }

  private Path fixture() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/schema-1.db")) {
      return Files.write(folder.resolve("schema-1.db"), in.readAllBytes());
    }
  }

  static Tape tape(String arg) {
    return Tape.of(
        TapeMeta.builder("git").args(List.of(arg)).scope(arg).build(), List.of(Exchange.of(null)));
  }

  @Test
  void aDatabaseOfSchemaOneOpensAndTakesMoreTapes() throws IOException {
    try (TapeStore store = open(fixture(), StoreContexts.plain())) {
      StoredTape stored = store.read("release/git/log.json5").orElseThrow();
      assertThat(stored.tape().meta().args()).containsExactly("log", "--format=%h %s", "");
      assertThat(stored.tape().last().bytes(Channel.STDOUT).text()).isEqualTo("1a2b3c4 Start\n");
      assertThat(store.list("git"))
          .hasSize(2)
          .endsWith(TapeHeader.of(stored.id(), stored.version(), stored.tape().meta()));
      assertThat(store.list("hg")).extracting(TapeHeader::id).containsExactly("damaged.json5");
      assertThat(
              store.commit(List.of(new TapeChange.Put(stored.id(), stored.version(), tape("new")))))
          .isTrue();
    }
  }

  @Test
  void aNewerSchemaIsRefusedByNameAndLeftAlone() throws Exception {
    Path file = fixture();
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        var statement = connection.createStatement()) {
      statement.execute("UPDATE ccontrol_schema SET version = 2");
    }
    byte[] before = Files.readAllBytes(file);
    try (TapeStore store = open(file, StoreContexts.plain())) {
      assertThatThrownBy(store::list)
          .hasMessageContainingAll("E_IO", "schema version 2", "upgrade");
      assertThatThrownBy(
              () -> store.commit(List.of(new TapeChange.Put("a.json5", null, tape("a")))))
          .hasMessageContaining("schema version 2");
    }
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void onceATapeIsEncryptedTheFileHoldsNoTraceOfItsArguments() throws IOException {
    Path file = folder.resolve("tapes.db");
    Tape tape = tape("confidential".repeat(1000));
    try (TapeStore plain = open(file, StoreContexts.plain());
        TapeStore filtered = open(file, StoreContexts.scrambled())) {
      assertThat(plain.commit(List.of(new TapeChange.Put("a.json5", null, tape)))).isTrue();
      assertThat(Files.readString(file, ISO_8859_1)).contains("confidential");
      assertThat(
              filtered.commit(
                  List.of(
                      new TapeChange.Put(
                          "a.json5", plain.list().get(0).version(), tape("confidential")))))
          .isTrue();
    }
    assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("confidential");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ":memory:", "file:a?mode=memory"})
  void aDatabaseThatWouldForgetItsTapesIsRefused(String name) {
    assertThatThrownBy(() -> provider().open("jdbc:sqlite:" + name, StoreContexts.plain()))
        .hasMessageContainingAll("E_CLI_INVALID_ARG", "jdbc:sqlite:tapes.db");
  }

  @Test
  void worksFromAPluginsClassLoaderThatAloneSeesTheDriver() throws Exception {
    URL[] jars = {jarOf(JdbcStoreProvider.class), jarOf(Class.forName("org.sqlite.JDBC"))};
    var application =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("org.sqlite.") || name.startsWith("dev.ccontrol.replay.jdbc.")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
          }
        };
    String location = "jdbc:sqlite:" + folder.resolve("tapes.db");
    try (var plugins = new URLClassLoader(jars, application)) {
      TapeStoreProvider provider =
          ServiceLoader.load(TapeStoreProvider.class, plugins).stream()
              .map(ServiceLoader.Provider::get)
              .filter(each -> each.accepts(location))
              .findFirst()
              .orElseThrow();
      assertThat(provider.getClass().getClassLoader()).isSameAs(plugins);
      try (TapeStore store = provider.open(location, StoreContexts.plain())) {
        assertThat(store.commit(List.of(new TapeChange.Put("a.json5", null, tape("a"))))).isTrue();
        assertThat(store.read("a.json5").orElseThrow().tape()).isEqualTo(tape("a"));
      }
    }
  }

  private static URL jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }
}
