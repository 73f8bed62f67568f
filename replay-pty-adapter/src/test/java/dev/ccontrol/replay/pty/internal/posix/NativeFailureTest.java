package dev.ccontrol.replay.pty.internal.posix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import org.junit.jupiter.api.Test;

class NativeFailureTest {
  @Test
  void aMissingFunctionIsBlamedOnTheCLibraryAndNotOnAFolder() {
    LinkageError missing =
        catchThrowableOfType(LinkageError.class, () -> Libc.LIBRARY.getFunction("no_such_call"));
    var secondAttempt = new NoClassDefFoundError("Could not initialize class");
    secondAttempt.initCause(missing);

    for (LinkageError error : List.of(missing, secondAttempt)) {
      assertThat(NativeFailure.of(error).detail())
          .contains("no_such_call", "C library is too old")
          .doesNotContain("jna.tmpdir");
    }
  }
}
