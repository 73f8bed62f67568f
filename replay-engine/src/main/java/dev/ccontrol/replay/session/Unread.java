package dev.ccontrol.replay.session;

import dev.ccontrol.replay.launch.Channel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * The output that no expect has taken yet. It is decoded in the caller's thread, and only as far as
 * a search needs it.
 */
final class Unread {
  /**
   * How much text that was read is kept, for messages and for the echo of a line typed in pieces.
   */
  private static final int HISTORY = 16 << 10;

  /** Why decoding stopped. */
  private enum Stop {
    ENOUGH,
    CAUGHT_UP,
    UNDECIDED_ECHO,
    FULL,
    LOST,
    MALFORMED
  }

  private final Inbox inbox;
  private final Failures failures;
  private final Prompts prompts;
  private final PlainText text = new PlainText();
  private final Echoes echoes;
  private final Decoder stdout;
  private final Decoder stderr;
  private final ArrayDeque<Inbox.Item> undecoded = new ArrayDeque<>();
  private final ArrayDeque<Inbox.Output> decoded = new ArrayDeque<>();
  private boolean mayTake;
  private boolean intact = true;
  private int headOffset;
  private int rawRead;
  private int rawDecoded;
  private volatile long bytesRead;
  private int read;
  private int searched;
  private long revision;
  private long sentLine = -1;
  private int sentColumn;

  Unread(Inbox inbox, Failures failures, boolean onTerminal, SessionOptions options) {
    this.inbox = inbox;
    this.failures = failures;
    this.prompts = new Prompts(options.prompts);
    this.echoes = new Echoes(text, prompts, this::cutAt);
    this.stdout = new Decoder(Channel.STDOUT, text, echoes, onTerminal, options.strictUtf8);
    this.stderr = new Decoder(Channel.STDERR, text, echoes, onTerminal, options.strictUtf8);
  }

  /** Takes the output up to the first match. On the {@code last} look nothing is held back. */
  synchronized @Nullable ExpectResult find(Search search, boolean last) {
    boolean over = begin(last);
    while (true) {
      Stop stop = decode(search.window(), over);
      int length = text.length();
      boolean release = last && stop != Stop.ENOUGH;
      if (release) {
        stdout.showReturns();
        stderr.showReturns();
      }
      int certain = release ? text.length() : Math.max(read, echoes.certainEnd());
      int end = certain - read > search.window() ? read + search.window() : certain;
      boolean more = stop == Stop.ENOUGH || end < certain;
      boolean atEnd = stop == Stop.CAUGHT_UP && end == text.length();
      search.at(revision);
      Search.Hit hit = search.run(text, read, end, more, atEnd ? promptStart(search) : -1);
      searched = Math.max(searched, end);
      if (hit != null && read + hit.end() > length) {
        text.truncate(length);
        stdout.releaseReturns();
        stderr.releaseReturns();
        return take(hit, search.kindOf(hit.index()));
      }
      ExpectResult result = hit == null ? null : result(hit, search.kindOf(hit.index()));
      cutAt(length);
      if (hit != null) {
        advancePast(hit);
        return result;
      }
      if (!more) {
        throwIfStuck(stop);
        return last ? withoutMatch(search, over) : null;
      }
      search.widen();
    }
  }

  /**
   * Takes what has come, but for what may be the start of an echo unless {@code all} is asked for.
   */
  synchronized ExpectResult takeAvailable(boolean all) {
    boolean over = begin(all);
    Stop stop = decode(Integer.MAX_VALUE, over);
    int end = all || over ? text.length() : Math.max(read, echoes.certainEnd());
    int rawEnd = end == text.length() ? rawDecoded : text.rawStart(end);
    if (end == read && rawEnd - rawRead <= 0) {
      throwIfStuck(stop);
      if (over) {
        inbox.throwIfFailed();
      }
    }
    Excerpt output = excerpt(read, end, rawRead, rawEnd);
    advance(end, rawEnd);
    boolean eof = over && stop == Stop.CAUGHT_UP && inbox.failure() == null;
    return ExpectResult.withoutMatch(0, eof ? Expect.Kind.EOF : Expect.Kind.TEXT, output);
  }

  /**
   * Returns a generous piece of the latest text, read or not, for a message; null past the limit.
   */
  synchronized @Nullable String latest() {
    Stop stop = decode(Integer.MAX_VALUE, begin(true));
    return stop == Stop.FULL || stop == Stop.LOST ? null : tail();
  }

  private String tail() {
    return text.substring(Math.max(0, text.length() - HISTORY), text.length());
  }

  long bytesRead() {
    return bytesRead;
  }

  synchronized boolean isEmpty() {
    return read == text.length();
  }

  /** Returns whether all the output there will ever be has come. */
  private boolean begin(boolean impatient) {
    boolean over = inbox.over();
    echoes.impatient(impatient || over);
    mayTake = true;
    return over;
  }

  /** The inbox is emptied once per look, and only when needed: that is what holds a flood back. */
  private Stop decode(int wanted, boolean over) {
    while (!stdout.malformed() && !stderr.malformed()) {
      Inbox.Item item = undecoded.peek();
      if (item == null && !mayTake) {
        return intact ? caughtUp(over) : Stop.LOST;
      } else if (text.length() - read > wanted) {
        return Stop.ENOUGH;
      } else if (item == null) {
        mayTake = false;
        intact = inbox.takeInto(undecoded);
      } else if (item instanceof Inbox.Sent write) {
        undecoded.remove();
        echoes.sent(write);
        sentLine = text.lineNumber();
        sentColumn = text.length() - text.lineStart();
      } else if (rawDecoded - rawRead >= inbox.limit()) {
        return Stop.FULL;
      } else if (!decodeSlice((Inbox.Output) item, Math.max(1024, Math.min(wanted, 64 << 10)))) {
        return stdout.malformed() || stderr.malformed() ? Stop.MALFORMED : Stop.UNDECIDED_ECHO;
      }
    }
    return Stop.MALFORMED;
  }

  private Stop caughtUp(boolean over) {
    if (over) {
      stdout.finish(rawDecoded);
      stderr.finish(rawDecoded);
    }
    return stdout.malformed() || stderr.malformed() ? Stop.MALFORMED : Stop.CAUGHT_UP;
  }

  private boolean decodeSlice(Inbox.Output chunk, int size) {
    int from = headOffset;
    int to = from + Math.min(size, chunk.data().length() - from);
    Decoder decoder = chunk.channel() == Channel.STDOUT ? stdout : stderr;
    int reached = decoder.decode(chunk.data(), from, to, rawDecoded - from);
    if (reached > from) {
      decoded.add(chunk.slice(from, reached));
      rawDecoded += reached - from;
    }
    headOffset = reached;
    if (reached == chunk.data().length()) {
      undecoded.remove();
      headOffset = 0;
    }
    return reached == to;
  }

  private void throwIfStuck(Stop stop) {
    if (stop == Stop.MALFORMED) {
      throw failures.notUtf8(tail());
    } else if (stop == Stop.FULL) {
      throw failures.noMatchWithin(inbox.limit());
    } else if (stop == Stop.LOST) {
      throw failures.outputLost(inbox.limit());
    }
  }

  /** A prompt that stood there before the last input is not the answer to it. */
  private int promptStart(Search search) {
    boolean old = sentLine == text.lineNumber() && sentColumn == text.length() - text.lineStart();
    return old || search.indexOf(Expect.Kind.PROMPT) < 0
        ? -1
        : prompts.start(text, read, text.length());
  }

  private void cutAt(int start) {
    int end = Math.max(start, read);
    text.truncate(end);
    if (end < searched) {
      searched = end;
      revision++;
    }
  }

  private @Nullable ExpectResult withoutMatch(Search search, boolean over) {
    Expect.Kind kind = over ? Expect.Kind.EOF : Expect.Kind.TIMEOUT;
    int index = search.indexOf(kind);
    if (index < 0 || inbox.failure() != null) {
      return null;
    }
    Excerpt rest = excerpt(read, text.length(), rawRead, rawDecoded);
    if (over) {
      advance(text.length(), rawDecoded);
    }
    return ExpectResult.withoutMatch(index, kind, rest);
  }

  private ExpectResult take(Search.Hit hit, Expect.Kind kind) {
    ExpectResult result = result(hit, kind);
    advancePast(hit);
    return result;
  }

  private ExpectResult result(Search.Hit hit, Expect.Kind kind) {
    Matcher matcher = hit.matcher();
    var groups = new ArrayList<ExpectResult.Group>(matcher == null ? 1 : matcher.groupCount() + 1);
    groups.add(group(hit.start(), hit.end()));
    for (int i = 1; matcher != null && i <= matcher.groupCount(); i++) {
      groups.add(group(matcher.start(i), matcher.end(i)));
    }
    int start = read + hit.start();
    Excerpt before =
        excerpt(
            read, start, rawRead, hit.end() > hit.start() ? text.rawStart(start) : rawUpTo(start));
    return new ExpectResult(hit.index(), kind, before, groups, matcher);
  }

  private ExpectResult.Group group(int start, int end) {
    Excerpt content =
        start < 0
            ? null
            : start == end
                ? Excerpt.EMPTY
                : excerpt(
                    read + start, read + end, text.rawStart(read + start), rawUpTo(read + end));
    return new ExpectResult.Group(start, end, content);
  }

  private int rawUpTo(int end) {
    return end == read ? rawRead : text.rawEnd(end - 1);
  }

  private Excerpt excerpt(int from, int to, int rawFrom, int rawTo) {
    var raw = new ArrayList<Inbox.Output>(2);
    int skip = rawFrom - rawRead;
    int stop = rawTo - rawRead;
    for (Iterator<Inbox.Output> pieces = decoded.iterator(); stop > 0 && pieces.hasNext(); ) {
      Inbox.Output piece = pieces.next();
      int length = piece.data().length();
      if (skip < Math.min(length, stop)) {
        raw.add(piece.slice(Math.max(0, skip), Math.min(length, stop)));
      }
      skip -= length;
      stop -= length;
    }
    return new Excerpt(text.substring(from, to), text.stderrIn(from, to), raw);
  }

  private void advancePast(Search.Hit hit) {
    advance(read + hit.end(), rawUpTo(read + hit.end()));
  }

  private void advance(int end, int rawEnd) {
    long total = bytesRead + Math.max(0, rawEnd - rawRead);
    bytesRead = total;
    while (rawEnd - rawRead > 0) {
      Inbox.Output piece = decoded.remove();
      int taken = Math.min(piece.data().length(), rawEnd - rawRead);
      if (taken < piece.data().length()) {
        decoded.addFirst(piece.slice(taken, piece.data().length()));
      }
      rawRead += taken;
    }
    read = end;
    if (read > 4 * HISTORY && read > text.length() / 2) {
      text.dropFirst(read - HISTORY);
      read = HISTORY;
    }
    searched = read;
    revision++;
  }
}
