package dev.ccontrol.replay.builtins.internal.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.redact.Redactor;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorsTest {
  private static final String VALUE = "Zq8" + "vT3mW9xLp2Rk7";

  private static Set<String> found(String text) {
    var values = new TreeSet<String>();
    for (Redactor redactor : ServiceLoader.load(Redactor.class)) {
      redactor
          .find(text)
          .forEach(finding -> values.add(text.substring(finding.start(), finding.end())));
    }
    return values;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password=@",
        "export PGPASSWORD=@; psql",
        "db.password = @",
        "api_key: @",
        "API key: @ (new)",
        "clientSecret := \"@\"",
        "{\"a\":\"b\",\"token\":\"@\"}",
        "{\\\"token\\\":\\\"@\\\"}",
        "{'secret' => '@'}",
        "env['API_TOKEN'] = '@'",
        "<password>@</password>",
        "GET /?access_token=@&page=2",
        "Server=db;Pwd=@;Port=1",
        "app --token @ run",
        "app --db-password='@'",
        "mysql -u root -p@ shop",
        "sshpass -p @ ssh host",
        "curl -u bob:@ host",
        "machine h login bob password @",
        "alter user bob with password '@';",
        "CREATE USER bob IDENTIFIED BY '@';",
        "Authorization: Bearer @",
        "-H 'authorization: token @'",
        "\"Authorization\": \"Basic @\"",
        "X-Api-Key: @",
        "echo \"token=@\"",
        "printf 'token=@\\n'",
        "(token=@)",
        "aws_secret_access_key = @",
        "//registry/:_authToken=@"
      })
  void exactlyTheValueIsFound(String template) {
    assertThat(found(template.replace("@", VALUE))).containsExactly(VALUE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "password=swordfish|swordfish",
        "password: swordfish|swordfish",
        "password = 'open sesame'|open sesame",
        "app --password swordfish|swordfish",
        "password=p@$$w0rd!&x|p@$$w0rd!&x",
        "https://bob:p@ss1@host/a@b|p@ss1",
        "redis://:abc@host|abc",
        "\"password\": \"a\\\"b1\"|a\\\"b1",
        "password=ab(cd1)ef|ab(cd1)ef",
        "password=$ecret123|$ecret123",
        "Password: hunter2|hunter2"
      })
  void valuesThatPeopleChooseAreFound(String text, String value) {
    assertThat(found(text)).containsExactly(value);
  }

  static Stream<String> keys() {
    String tail = VALUE + VALUE + "abcd";
    return Stream.of(
        "AK" + "IA" + VALUE.toUpperCase(Locale.ROOT),
        "gh" + "p_" + tail,
        "github" + "_pat_" + tail,
        "gl" + "pat-" + tail,
        "xo" + "xb-12345-" + tail,
        "sk" + "_live_" + tail,
        "ey" + "J" + VALUE + ".eyJ" + VALUE + "." + tail,
        pem("\n" + tail + "\n"));
  }

  private static String pem(String body) {
    return "-----BEGIN " + "PRIVATE KEY-----" + body + "-----END " + "PRIVATE KEY-----";
  }

  @ParameterizedTest
  @MethodSource("keys")
  void issuedKeysAreFoundWithoutAName(String key) {
    assertThat(found("use " + key + ", please")).containsExactly(key);
  }

  @Test
  void aDecoratedOrShortenedPrivateKeyIsFoundByLine() {
    String line = VALUE.repeat(4);
    assertThat(found(pem("\n 2\t" + line + "\n 3\tAg==\n 4\t"))).containsExactly("Ag==", line);
    assertThat(found(pem("\\n" + line + "\\nAg==\\n"))).containsExactly("Ag==", line);
    assertThat(found(pem("\n" + line + "\n$ ").replaceFirst("-----END.*", "")))
        .containsExactly(line);
    assertThat(found(pem("\", \""))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "token=",
        "token=(",
        "token=\"",
        "password: ",
        "eyJ",
        "://a:",
        " --token a",
        "Authorization: ",
        "Bearer ",
        "mysql -p",
        "-----BEGIN ",
        "by '"
      })
  void longRepetitionsDoNotOverflowTheStack(String unit) {
    assertThat(found(unit.repeat(20_000) + "\nsecret=" + VALUE)).contains(VALUE);
  }
}
