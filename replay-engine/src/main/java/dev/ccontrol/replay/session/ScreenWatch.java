package dev.ccontrol.replay.session;

import dev.ccontrol.replay.screen.Screen;
import dev.ccontrol.replay.transport.Transport;
import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a session's screen and waits on it. */
final class ScreenWatch {
  private final Display display;
  private final Link link;
  private final Inbox inbox;
  private final Failures failures;
  private final SessionOptions options;
  private volatile boolean announced;

  ScreenWatch(Display display, Link link, Inbox inbox, Failures failures, SessionOptions options) {
    this.display = display;
    this.link = link;
    this.inbox = inbox;
    this.failures = failures;
    this.options = options;
  }

  Screen screen() {
    if (!announced) {
      link.tell(Transport::screenInUse);
      announced = true;
    }
    inbox.allowMore();
    Screen screen = display.screen();
    if (options.strictUtf8 && display.sawMalformedText()) {
      throw failures.notUtf8(screen);
    }
    return screen;
  }

  ScreenUpdate observe() {
    screen();
    ScreenUpdate update = display.observe();
    if (update == null) {
      throw failures.outputLost(inbox.limit());
    }
    if (options.strictUtf8 && display.sawMalformedText()) {
      throw failures.notUtf8(update.screen());
    }
    return update;
  }

  Screen waitFor(Until condition, Duration timeout) {
    Screen found =
        switch (condition.kind) {
          case QUIET -> quiet(condition.quiet, timeout);
          case EXIT -> link.awaitUnread(timeout, Link.Wait.NEEDED, last -> atExit());
          case SHOWN, HOLDS ->
              link.awaitUnread(timeout, Link.Wait.NEEDED, last -> look(condition, last));
        };
    if (found == null) {
      throw failures.unmet(condition.describe(options.mask), timeout, failures.show(screen()));
    }
    return found;
  }

  boolean tryWaitFor(Predicate<Screen> test, Duration timeout) {
    return link.awaitUnread(timeout, Link.Wait.OPTIONAL, last -> test.test(screen()) ? true : null)
        != null;
  }

  private @Nullable Screen look(Until condition, boolean last) {
    Screen screen = screen();
    if (condition.test.test(screen)) {
      display.forgetFrames();
      return screen;
    }
    return last && condition.kind == Until.Kind.SHOWN ? display.firstPassing(condition.test) : null;
  }

  private @Nullable Screen atExit() {
    boolean ended = inbox.exit() != null && inbox.failure() == null;
    Screen screen = screen();
    return ended ? screen : null;
  }

  /**
   * The timeout bounds when the last change may come, so a quiet that has begun is seen through.
   */
  private @Nullable Screen quiet(Duration quiet, Duration timeout) {
    screen();
    for (long left = Link.nanos(timeout); left >= 0; ) {
      long seen = display.revision();
      long start = options.nanoTime.getAsLong();
      if (link.awaitUnread(
              quiet, Link.Wait.OPTIONAL, last -> display.revision() != seen ? true : null)
          == null) {
        return screen();
      }
      // Anything beyond the quiet time went on waiting for the transport.
      left -= Math.min(options.nanoTime.getAsLong() - start, Link.nanos(quiet));
    }
    return null;
  }
}
