package dev.ccontrol.replay.shim.internal.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PytestInventoryTest {
  @Test
  void aRunInASubfolderDoesNotTakeTheTestsRecordedFromAboveForGone(@TempDir Path top)
      throws IOException {
    Path tests = Files.createDirectory(top.resolve("tests"));
    Files.createFile(tests.resolve("test_a.py"));
    var inventory = new PytestInventory(tests);
    inventory.startedIn(tests);

    assertThat(inventory.of("tests/test_a.py/test_it")).isEqualTo(Presence.LEFT_OUT);
    assertThat(inventory.of("tests/test_deleted.py/test_it")).isEqualTo(Presence.GONE);
  }
}
