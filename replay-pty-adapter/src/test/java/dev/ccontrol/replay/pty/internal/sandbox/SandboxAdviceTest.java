package dev.ccontrol.replay.pty.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxAdviceTest {
  private static final String DENIED = "bwrap: setting up uid map: Permission denied";
  private static final String UBUNTU =
      "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0";
  private static final String DOCKER = "--security-opt systempaths=unconfined";

  @TempDir Path root;

  private void write(String name, String value) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), value + "\n");
  }

  @Test
  void onlyTheSettingThatBlocksIsNamed() throws IOException {
    write("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1");
    write("proc/sys/kernel/unprivileged_userns_clone", "1");
    write("proc/sys/user/max_user_namespaces", "15000");
    assertThat(SandboxAdvice.of(DENIED, root))
        .contains(UBUNTU)
        .doesNotContain("max_user", "userns_clone", DOCKER);

    write("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "0");
    write("proc/sys/user/max_user_namespaces", "0");
    assertThat(SandboxAdvice.of(DENIED, root))
        .contains("user.max_user_namespaces=15000")
        .doesNotContain(UBUNTU);
  }

  @Test
  void aContainerNeedsItsOptionsAndItsHostsSetting() throws IOException {
    write(".dockerenv", "");
    assertThat(SandboxAdvice.of(DENIED, root)).contains(DOCKER).doesNotContain(UBUNTU);
    write("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1");
    assertThat(SandboxAdvice.of(DENIED, root)).contains(DOCKER, UBUNTU + "` on its host");
  }

  @Test
  void anUnknownCauseGetsBothUsualRemedies() {
    assertThat(SandboxAdvice.of(DENIED, root)).contains(UBUNTU, DOCKER);
  }

  @Test
  void anOldBubblewrapIsNotTakenForMissingNamespaces() {
    assertThat(SandboxAdvice.of("bwrap: Unknown option --", root))
        .isEqualTo("install bubblewrap 0.3 or newer");
  }
}
