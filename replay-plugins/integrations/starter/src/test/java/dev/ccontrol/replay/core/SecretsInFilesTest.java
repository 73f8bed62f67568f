package dev.ccontrol.replay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No secret reaches a tape through a file or its digest, and no replay destroys one. */
class SecretsInFilesTest {
  private FileFixture files;

  @BeforeEach
  void useAnEmptyFolder(@TempDir Path temporary) throws IOException {
    files = new FileFixture(temporary);
  }

  private static final String PASSWORD = "Xq7-vault-Lm29pw";

  /** The program reads the secret from beside its folder, where nothing is watched. */
  private void hide(String text) throws IOException {
    Files.writeString(files.work.resolveSibling("hidden"), text);
  }

  @Test
  void aPrivateKeyIsMaskedAndLaterCallsStillMatch() throws IOException {
    String keygen = Prerequisites.program("ssh-keygen").toString();
    Launch make = files.sh(keygen + " -q -t ed25519 -N '' -C test -f $1", "deploy");
    Launch use = files.sh(keygen + " -y -f $1", "deploy");
    String publicKey = FileFixture.run(files.tapes.builder().scope("s"), make, use);
    List<String> key = Files.readAllLines(files.work.resolve("deploy"));
    for (Path tape : files.tapes.files()) {
      assertThat(Files.readString(tape)).doesNotContain(key.subList(1, key.size() - 1));
    }

    assertThat(FileFixture.run(files.tapes.offline().scope("s"), make, use)).isEqualTo(publicKey);
    assertThat(Files.readAllLines(files.work.resolve("deploy"))).as("the real key").isEqualTo(key);
    files.startClean();
    assertThat(FileFixture.run(files.tapes.offline().scope("s"), make, use)).isEqualTo(publicKey);
    assertThat(files.tree().get("deploy"))
        .startsWith("rw------- " + key.get(0) + "\nFakeSecretValue")
        .endsWith(key.get(key.size() - 1) + "\n");
    assertThat(files.work.resolve("deploy.pub")).hasContent(publicKey);
  }

  @Test
  void aCredentialInAGivenFileMayChangeAndTheReplayUsesTheCallers() throws IOException {
    Launch launch =
        files.sh("sed s/old/new/ $1 >out; mv out $1; sed -n 's/.*PASSWORD=//p' $1", "app.env");
    files.write("app.env", "HOST=old\nDB_PASSWORD=" + PASSWORD + "\n");
    files.record(launch);
    assertThat(files.tapes.onlyText()).doesNotContain(PASSWORD);

    files.write("app.env", "HOST=old\nDB_PASSWORD=An0ther-0ne-Zk4\n");
    assertThat(files.replay(launch)).isEqualTo("An0ther-0ne-Zk4\n");
    assertThat(files.work.resolve("app.env")).hasContent("HOST=new\nDB_PASSWORD=An0ther-0ne-Zk4\n");
  }

  @Test
  void aReplayDoesNotPutAMadeUpCredentialInThePlaceOfARealOne() throws IOException {
    hide("age=2\nDB_PASSWORD=Fresh-t0ken-9981x\n");
    Launch launch = files.sh("cp ../hidden app.env");
    files.write("app.env", "age=1\nDB_PASSWORD=" + PASSWORD + "\n");
    files.record(launch);
    files.write("app.env", "age=1\nDB_PASSWORD=" + PASSWORD + "\n");
    assertThatThrownBy(() -> files.replay(launch))
        .hasMessageContaining("app.env holds a credential")
        .hasMessageNotContaining(PASSWORD);
    assertThat(files.work.resolve("app.env")).content().contains(PASSWORD);
  }

  @ParameterizedTest
  @CsvSource({"--password-file, a", "--key, a", "-x, token.txt", "-x, server.key"})
  void aFileNamedAsACredentialIsNeverDigested(String flag, String name) throws IOException {
    Launch launch = files.sh("echo using $(cat $2)", flag, name);
    files.write(name, "correcthorse\n");
    files.record(launch);
    assertThat(files.tapes.onlyText())
        .contains("digest: \"credential\"")
        .doesNotContain("correcthorse");
    files.write(name, "batterystaple\n");
    assertThat(files.replay(launch)).isEqualTo("using batterystaple\n");
  }

  @Test
  void aWrittenCredentialFileIsMaskedWhateverItHolds() throws IOException {
    hide("correcthorse\n");
    files.record(
        files.sh(
            "cp ../hidden $2; printf '\\000\\377key material' >store.p12", "--token-file", "out"));
    assertThat(files.tapes.onlyText())
        .doesNotContain("correcthorse", "gzip_b64")
        .contains("{{secret:1}}", "{{secret:2}}");
  }

  @Test
  void aDigestIsDroppedIfTheFileTurnsOutToHoldASecret() throws IOException {
    files.write("notes", "it is " + PASSWORD);
    hide("password=" + PASSWORD + "\n");
    Launch launch = files.sh("cat ../hidden", "notes");
    files.record(launch);
    assertThat(files.tapes.onlyText()).contains("digest: \"credential\"");
    assertThat(files.replay(launch)).startsWith("password=");
  }

  @Test
  void theDigestOfABinaryFileDoesNotDependOnASecretInIt() throws IOException {
    Launch launch = files.sh("echo done", "app.db");
    files.write("app.db", "\0" + PASSWORD);
    files.record(launch.withEnv("DB_PASSWORD", PASSWORD));
    files.write("app.db", "\0An0ther-0ne-Zk4");
    assertThat(files.replay(launch.withEnv("DB_PASSWORD", "An0ther-0ne-Zk4"))).isEqualTo("done\n");
  }

  @Test
  void anOlderFileThatHasNoDigestIsNotRemoved() throws IOException {
    hide("password=" + PASSWORD + "\n");
    Launch launch = files.sh("cat ../hidden; rm notes");
    files.write("notes", "it is " + PASSWORD);
    files.record(launch);
    files.write("notes", "my own work, and --secret my-app-prod");
    assertThatThrownBy(() -> files.replay(launch)).hasMessageContaining("notes held a secret");
    assertThat(files.work.resolve("notes")).exists();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gzip <$1 >packed",
        "tar czf packed conf",
        "tar cf packed conf",
        "printf 'BZh\\000' >packed"
      })
  void aSecretInAnArchiveRefusesTheTape(String script) throws IOException {
    files.write("conf/app.env", "DB_PASSWORD=" + PASSWORD + "\n");
    assertThatThrownBy(
            () ->
                files.record(files.sh(script, script.startsWith("tar") ? "conf" : "conf/app.env")))
        .hasMessageContainingAll("E_REDACTION", "packed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"RSA", "EC", "Ed25519"})
  void aBinaryPrivateKeyIsMaskedUnderAnyName(String algorithm) throws Exception {
    var pair = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
    Files.write(files.work.resolveSibling("one"), pair.getPrivate().getEncoded());
    Files.write(files.work.resolveSibling("two"), pair.getPublic().getEncoded());
    files.record(files.sh("cp ../one ../two ."));
    assertThat(files.tapes.onlyText())
        .contains("text: \"{{secret:1}}\"")
        .containsOnlyOnce("gzip_b64");
  }

  @Test
  void aDoubtfulValueInAGivenFileMatchesOnlyItself() throws IOException {
    Launch launch = files.sh("echo done", "job");
    files.write("job", "deploy --secret my-app-prod\n");
    files.record(launch);
    assertThat(files.replay(launch)).isEqualTo("done\n");
    files.write("job", "deploy --secret my-app-test\n");
    assertThatThrownBy(() -> files.replay(launch)).hasMessageContaining("job has changed");
  }

  @Test
  void aCredentialOfThisRunThatAFileHasByChanceIsNoMiss() throws IOException {
    files.write("q.sql", "select 'unimportant' from '" + files.work + "';");
    Launch launch = files.sh("echo done", "q.sql");
    files.record(launch);
    assertThat(files.replay(launch.withBaseEnv(Map.of("DB_PASSWORD", "unimportant"))))
        .isEqualTo("done\n");
  }

  @Test
  void aSecretInABinaryFileRefusesTheTapeUnlessTheFileIsIgnored() throws IOException {
    Launch launch =
        files.sh("printf '\\000\\377%s' $DB_PASSWORD >app.db").withEnv("DB_PASSWORD", PASSWORD);
    assertThatThrownBy(() -> files.record(launch))
        .hasMessageContainingAll("E_REDACTION", "app.db", "--ignore-files")
        .hasMessageNotContaining(PASSWORD);
    assertThat(files.tapes.files()).isEmpty();
    FileFixture.run(files.tapes.builder().ignoreFiles("app.db"), launch);
    assertThat(files.tapes.files()).hasSize(1);
  }
}
