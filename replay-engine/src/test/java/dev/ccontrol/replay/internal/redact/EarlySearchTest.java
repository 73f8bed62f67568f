package dev.ccontrol.replay.internal.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.redact.Redactor;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class EarlySearchTest {
  private static final String WORD = "hunter2hunter2";

  /** Counts the texts that it is given. */
  private final Semaphore searches = new Semaphore(0);

  private final Redactor redactor =
      text -> {
        searches.release();
        int at = text.indexOf(WORD);
        return at < 0 ? List.of() : List.of(new Redactor.Finding(at, at + WORD.length(), "word"));
      };

  private final Secrets secrets =
      new Secrets(new SecretRules(List.of(redactor), Set.of(), List.of(), Set.of()));

  /** Returns eight windows of text, with the word where the sixth begins. */
  private static Bytes output(String word) {
    int before = 5 * ByteStream.WINDOW - 3;
    return Bytes.utf8(
        ".".repeat(before) + word + ".".repeat(8 * ByteStream.WINDOW - before - word.length()));
  }

  private void searchEarly(Bytes output) throws InterruptedException {
    var search = new EarlySearch(() -> secrets, false);
    for (int from = 0; from < output.length(); from += 50_000) {
      search.add(output.slice(from, Math.min(from + 50_000, output.length())));
    }
    assertThat(searches.tryAcquire(3, 30, TimeUnit.SECONDS)).isTrue();
  }

  private List<String> foundAtTheEnd(Bytes output) {
    return secrets.detector().scan(new ByteStream(List.of(output)), false).stream()
        .map(Secret::value)
        .distinct()
        .toList();
  }

  @Test
  void whatWasSearchedEarlyIsFoundWithoutASecondSearch() throws InterruptedException {
    searchEarly(output(WORD));
    assertThat(foundAtTheEnd(output(WORD))).containsExactly(WORD);
    // The last of the three early searches may not have ended yet.
    assertThat(searches.availablePermits()).isBetween(5, 6);
  }

  @Test
  void anOutputThatADecoratorHasChangedIsSearchedAgain() throws InterruptedException {
    searchEarly(output("nothing"));
    assertThat(foundAtTheEnd(output(WORD))).containsExactly(WORD);
  }
}
