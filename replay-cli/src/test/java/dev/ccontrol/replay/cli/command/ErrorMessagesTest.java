package dev.ccontrol.replay.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorMessagesTest {
  @Test
  void aFailedFileOperationIsPutInWords() {
    var denied = new AccessDeniedException("out.xml");
    for (Exception thrown : List.of(denied, new UncheckedIOException(denied))) {
      assertThat(ErrorMessages.explain(thrown).detail())
          .startsWith("reading or writing failed: permission denied (out.xml).");
    }
  }
}
