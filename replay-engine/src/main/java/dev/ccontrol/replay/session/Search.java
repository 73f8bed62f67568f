package dev.ccontrol.replay.session;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * One expect's search for its alternatives. It looks through a window that doubles as needed, and
 * does not try again the places that no further output could make match; so its cost follows the
 * text it passes over, not the text that is buffered. Places count from the first unread character.
 */
final class Search {
  private static final int FIRST_WINDOW = 128;

  /** A match; {@code matcher} has the groups of a regex. */
  record Hit(int index, int start, int end, @Nullable Matcher matcher) {}

  private final List<Expect> alternatives;
  private final int[] resume;
  private int window = FIRST_WINDOW;
  private long revision;

  Search(List<Expect> alternatives) {
    this.alternatives = alternatives;
    this.resume = new int[alternatives.size()];
  }

  Expect.Kind kindOf(int index) {
    return alternatives.get(index).kind;
  }

  /** Returns the index of the first alternative of a kind, or -1. */
  int indexOf(Expect.Kind kind) {
    for (int i = 0; i < resume.length; i++) {
      if (kindOf(i) == kind) {
        return i;
      }
    }
    return -1;
  }

  int window() {
    return window;
  }

  void widen() {
    window = Math.min(window, 1 << 29) * 2;
  }

  /** Starts over if the text that was searched has since been read or changed. */
  void at(long textRevision) {
    if (revision != textRevision) {
      revision = textRevision;
      Arrays.fill(resume, 0);
    }
  }

  /**
   * Returns the earliest match in {@code text[from, to)}, or null.
   *
   * @param more whether output beyond {@code to} has already come; a match that it could change or
   *     precede is then not returned
   * @param promptStart where a prompt begins that ends the output, or -1
   */
  @Nullable Hit run(PlainText text, int from, int to, boolean more, int promptStart) {
    Hit best = null;
    int firstOpen = Integer.MAX_VALUE;
    for (int i = 0; i < resume.length; i++) {
      Expect wanted = alternatives.get(i);
      Hit hit = null;
      int open = Integer.MAX_VALUE;
      if (wanted.kind == Expect.Kind.TEXT) {
        int at = text.indexOf(wanted.literal, from + resume[i], to);
        if (at >= 0) {
          hit = new Hit(i, at - from, at - from + wanted.literal.length(), null);
        } else {
          resume[i] = Math.max(resume[i], to - from - wanted.literal.length() + 1);
          open = resume[i];
        }
      } else if (wanted.pattern != null && resume[i] <= to - from) {
        Matcher matcher =
            wanted
                .pattern
                .matcher(text.view(from, to))
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
        if (matcher.region(resume[i], to - from).find() && !(more && matcher.hitEnd())) {
          hit = new Hit(i, matcher.start(), matcher.end(), matcher);
        } else {
          // A lone regex whose window is about to double is searched again for less than this
          // costs.
          resume[i] =
              more && resume.length == 1
                  ? resume[i]
                  : firstOpenStart(matcher, resume[i], to - from);
          open = resume[i];
        }
      } else if (wanted.kind == Expect.Kind.PROMPT) {
        if (promptStart >= 0) {
          hit = new Hit(i, promptStart - from, to - from, null);
        } else if (more) {
          open = lastLineStart(text, from, to) - from;
        }
      }
      best = hit != null && (best == null || hit.start() < best.start()) ? hit : best;
      firstOpen = Math.min(firstOpen, open);
    }
    return best != null && more && firstOpen <= best.start() ? null : best;
  }

  /** A start that fails without touching the end of the text fails whatever comes later. */
  private static int firstOpenStart(Matcher matcher, int from, int end) {
    int start = from;
    while (start < end && !matcher.region(start, end).lookingAt() && !matcher.hitEnd()) {
      start++;
    }
    return start;
  }

  private static int lastLineStart(PlainText text, int from, int to) {
    int start = to;
    while (start > from && text.charAt(start - 1) != '\n') {
      start--;
    }
    return start;
  }
}
