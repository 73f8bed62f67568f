package dev.ccontrol.replay.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.Launch;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that only resembles a secret or a placeholder must replay as it was. */
class OrdinaryTextTest {
  @TempDir Path temporary;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Password: \nWelcome back",
        "secretary=Margaret1 tokenizer: wordpiece2",
        "commit 3f76cd2a9b1e4c5d8f70123456789abcdef01234",
        "PWD=/srv/app1 OLDPWD=/srv",
        "MY_SECRET=1 USE_TOKEN=true",
        "password: required",
        "error: password: too short",
        "token = next()",
        "max_tokens=100",
        "id INTEGER PRIMARY KEY, password VARCHAR(255)",
        "self.token = tokens[0]",
        "+    password = getpass.getpass(\"Password: \")",
        "connect(user=user, password=password)",
        "login(token=tok, retry=3)",
        "if (token == \"abcdef1\") {",
        "String secret = config.get(\"secret\");",
        "let token: Option<String> = None;",
        "password: string;",
        "  --password=PASSWORD  the password to use",
        "  --token TOKEN   API token",
        "  -p, --password string   Password",
        "use the --token option to log in",
        "docker login --password-stdin registry1",
        "export TOKEN=$GITHUB_TOKEN",
        "password: ${{ secrets.DB }}",
        "print(\"token=\" + t, 'password=%s' % p)",
        "password=******** token=<your-token>",
        "Unexpected token: 'foo123bar'",
        "{\"password\": \"Enter your password\"}",
        "{\"token\": null, \"secret\": \"\"}",
        "/etc/passwd:root:x:0:0",
        "passwd: password updated successfully",
        "PASS: test_login2",
        "update users set password = ? where token = :token;",
        "Authorization: required",
        "Authorization: Bearer <token>",
        "https://host:8080/a@b ssh://git@host/repo",
        "-----BEGIN CERTIFICATE-----\nMIIBszCCAVmgAwIBAgIUXq7hZ0aP3kV9sT2mLw8RnYcEd4Qw\n-----END CERTIFICATE-----",
        "next_page_token=CiAKGjBpNDd2",
        "def read(self, pwd=None):",
        "my $token = $self->{next};",
        "  token = line[i + 1:]",
        "user_pass = '%s:%s'",
        "credentials: 'include'",
        "mkdir -p build2; mysql -p shop",
        "{{cwd}} {{secret:1}} {{!home}} {{ name }}"
      })
  void itIsNotMasked(String text) throws IOException {
    var shelf = new Shelf(temporary);
    Launch launch = Launch.of("echo", text).withPipes();
    Shelf.run(shelf.recording(), launch);
    assertThat(shelf.written()).doesNotContain("redacted");
    assertThat(Shelf.run(shelf.replaying(), launch).text()).isEqualTo(text + "\n");
  }
}
